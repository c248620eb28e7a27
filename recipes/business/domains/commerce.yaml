# README.md describes the format.
webshop:
  shopper, customer:
    name: label | person
    country: category | | $countries | in _, from _
    loyalty_tier?: category | loyalty level | bronze, silver, gold | in the _ tier, _ ~
    signup_date: date | registered | registration date
    email: contact | email address
  product, article:
    name: label | Desk Lamp, Yoga Mat, Travel Mug, Wool Blanket, Rain Jacket, Chef Knife, Camping Stove, Wall Clock, Tote Bag, Floor Cushion, Tea Kettle, Hiking Poles
    department: category | | home, outdoor, kitchen | in the _ department, _ ~
    list_price: level money 8 140 | price | most expensive/cheapest
    weight?: level kg 1 9 | | heaviest/lightest
  purchase, order:
    shopper: ref | shopper | by _, from _
    product: ref | product | of _, for _
    purchase_date: date | placed | order date
    shipped_date: end | shipped | shipping date
    status: category | | confirmed, cancelled, returned | _ ~
    payment_method: category | way of paying, payment type | card, voucher, bank transfer=wire transfer | paid by _
    quantity: amount none 1 9 | number of units | | units sold in
    amount: amount money 10 600 | value | largest/smallest | revenue from, sales from, turnover from
    discount?: amount money 0 30 | | | discounts on
    is_gift: flag | gift ~, marked as gifts | that are not gifts
    aov: metric | average basket, basket size | avg amount
  review:
    product: ref | product | of _, for _
    shopper: ref? | shopper | by _, from _
    review_date: date | posted
    rating: level none 1 5 | star rating, score | best-rated/worst-rated
    helpful_votes?: amount none 0 40 | number of helpful votes
wholesale:
  retailer, account:
    name: label | company
    region: category | | $regions | in the _ region
    credit_limit?: level money 2000 50000 | credit line
    phone: contact | phone number
  sales rep, salesperson:
    name: label | person
    team: category | | field, inside, export | on the _ team
    hire_date: date | hired | start date
  beverage, drink:
    name: label | Ginger Fizz, Cold Brew, Oat Latte, Lemon Tonic, Alpine Water, Mango Nectar, Berry Kombucha, Mint Cooler, Cherry Cola, Green Chai
    packaging: category | container | can, bottle, carton | sold by the _
    unit_cost?: level money 1 6 | cost per unit
  order line, line item:
    order_number: document | order
    retailer: ref | retailer | for _
    sales_rep: ref | sales rep | handled by _
    beverage: ref | beverage | for _
    order_date: date | booked
    cases: amount none 1 80 | number of cases | | cases sold in
    net_amount: amount money 30 2500 | net value | largest/smallest | revenue from, net sales from
    fulfilment: category | fulfilment status | delivered, backordered, rejected | _ ~
    delivered_sales: metric | realized sales | sum net_amount fulfilment delivered
  rebate:
    retailer: ref | retailer | for _
    credit_date: date | credited
    rebate_amount: amount money 20 700 | amount | largest/smallest
restaurants:
  restaurant, location:
    name: label | _ Kitchen
    city: category | | $cities | in _
    seats?: amount none 20 140 | number of seats, seating capacity
    has_terrace: flag | with a terrace | without a terrace
  waiter, server:
    name: label | person
    contract: category | contract type | full-time, part-time, seasonal | _ ~
    hourly_wage?: level money 12 26 | hourly pay | best-paid/lowest-paid
  check, bill:
    restaurant: ref | restaurant | at _
    waiter: ref | waiter | served by _
    closed_date: date | settled
    meal: category | mealtime | breakfast, lunch, dinner | _ ~, for _
    payment_method: category | payment type | cash, card, app | paid by _
    guests: amount none 1 8 | number of guests, party size | | guests on
    total: amount money 12 320 | amount | largest/smallest | takings from, revenue from, sales from
    tip?: amount money 0 40 | gratuity | | tips on
    average_check: metric | check average, ticket size | avg total
  inspection:
    restaurant: ref | restaurant | at _, of _
    inspection_date: date | carried out
    outcome: category | result | passed, failed | _ ~
    hygiene_score: level none 55 100 | score
bakery:
  shop, outlet:
    name: label | _ Bakery
    district: category | neighbourhood | Old Town, Riverside, University Quarter | in _
    monthly_rent?: amount money 900 5000 | rent
  recipe:
    name: label | Rye Loaf, Almond Croissant, Seeded Bagel, Carrot Cake, Cinnamon Bun, Olive Focaccia, Plum Tart, Spelt Roll, Cheese Scone, Walnut Brownie
    flour: category | flour type | wheat, rye, spelt | made with _ flour, that use _
    baking_time: level minutes 12 70 | time in the oven
    is_vegan: flag | vegan ~ | non-vegan ~, that aren't vegan
  batch:
    recipe: ref | recipe | of _
    shop: ref | shop | for _
    bake_date: date | baked | production date
    shift: category | | morning, afternoon, night | from the _ shift
    dough_weight: amount kg 4 60 | weight | heaviest/lightest | dough used in
    pieces: amount none 20 400 | number of pieces, piece count | | pieces produced in
    ingredient_cost?: amount money 10 180 | cost of ingredients | | ingredient spend on
    night_output: metric | overnight production | sum pieces shift night
  complaint:
    shop: ref | shop | about _
    received_date: date | received
    topic: category | subject | freshness, service, pricing | about _
    refund: amount money 0 25 | refund amount | | refunds for
car_dealer:
  dealership, showroom:
    name: label | _ Motors
    state: category | | Ohio, Texas, Oregon, Nevada | in _
  advisor, sales advisor:
    name: label | person
    dealership: ref | dealership | at _
    base_salary?: amount money 28000 60000 | base pay | best-paid/lowest-paid
    hire_date: date | hired
  sale, deal:
    advisor: ref | advisor | by _
    sale_date: date | closed | closing date
    handover_date: end | handed over
    body_style: category | body type | sedan, hatchback, pickup, convertible | _ ~
    fuel: category | fuel type | petrol=gasoline, diesel, electric | of _ cars
    sale_price: amount money 7000 62000 | price | biggest/smallest | revenue from, turnover from
    commission?: amount money 100 1800 | | | commissions on
    mileage?: level km 10 120000 | odometer reading
    is_financed: flag | financed ~, with financing | without financing
    ev_mix: metric | electric share, EV penetration | rate fuel electric
  test drive:
    advisor: ref? | advisor | with _
    drive_date: date | taken
    duration: amount minutes 10 75 | length | longest/shortest
marketing:
  advertiser, client:
    name: label | company
    industry: category | sector | travel, fashion, finance, gaming | in the _ industry, _ ~
    account_manager?: category | | $people | managed by _
  campaign:
    name: label | Spring Launch, Back to School, Winter Warmers, Loyalty Boost, Brand Refresh, Flash Weekend, New Horizons, Early Bird, Refer a Friend, Final Call, Local Heroes, Night Owls, Fresh Start, Big Thanks
    advertiser: ref | advertiser | for _
    objective: category | goal | awareness, acquisition, retention | _ ~, aimed at _
    budget: amount money 2000 80000 | | biggest/smallest
  placement, ad:
    campaign: ref | campaign | for _
    run_date: date | run
    medium: category | media type | search, video, podcast, display | _ ~
    device?: category | device type | mobile, desktop, tablet | shown on _
    impressions: amount none 500 90000 | number of impressions, number of views | | impressions from
    clicks: amount none 5 480 | number of clicks | | clicks on
    cost: amount money 15 1400 | | most expensive/cheapest | ad spend on, spend on
    search_spend: metric | SEM spend | sum cost medium search
  lead:
    campaign: ref? | campaign | from _
    created_date: date | captured
    converted_date: end | converted | conversion date
    temperature: category | | hot, warm, cold | _ ~
    expected_value?: amount money 100 9000 | | most valuable/least valuable
saas:
  tenant, customer:
    name: label | company
    segment: category | | startup, mid-market, enterprise | _ ~, in the _ segment
    country: category | | $countries | in _, based in _
    headcount?: amount none 5 3000 | number of employees | largest/smallest
    billing_email: contact
  subscription:
    tenant: ref | tenant | of _, held by _
    start_date: date | started
    cancelled_date: end | cancelled | cancellation date
    plan: category | pricing plan | starter, team, premium | on the _ plan, _ ~
    billing_cycle: category | billing frequency | monthly, quarterly, annual=yearly | with _ billing
    seats: amount none 1 200 | number of seats, number of licences | | seats sold in
    contract_value: amount money 200 30000 | value | largest/smallest | bookings from
    auto_renews?: flag | that renew automatically, with auto-renewal | without auto-renewal
    acv: metric | average deal size | avg contract_value
  agent, support agent:
    name: label | person
    office: category | | $cities | in the _ office, based in _
  ticket, support request:
    tenant: ref | tenant | from _
    agent: ref? | agent | assigned to _
    opened_date: date | opened | creation date
    resolved_date: end | resolved
    priority: category | urgency | low, normal, high | _ priority ~, with _ priority
    handling_time: amount minutes 4 300 | time spent | | support time spent on
    satisfaction?: level none 1 5 | satisfaction score
procurement:
  supplier, vendor:
    name: label | company
    country: category | | $countries | in _, from _
    is_preferred: flag | preferred ~ | non-preferred ~
    risk_score?: level none 1 100 | risk rating | riskiest/least risky
  cost center:
    name: label | Facilities, Research, Legal, Logistics, Design, Security, Training, Catering, Quality, Treasury
    division: category | | corporate, operations, commercial | in the _ division
    annual_budget: amount money 40000 900000 | budget, yearly budget
  requisition item:
    requisition_number: document | requisition
    supplier: ref | supplier | from _
    cost_center: ref | cost center | for _, charged to _
    request_date: date | requested
    approval_date: end | approved
    commodity: category | spend category | software, furniture, stationery, consulting | for _, _ ~
    line_total: amount money 25 9000 | value, amount | most expensive/cheapest | spend on, expenditure on
    freight?: amount money 0 120 | freight charge, shipping cost
    it_spend: metric | technology spend | sum line_total commodity software
  audit:
    supplier: ref | supplier | of _
    audit_date: date | conducted
    findings: amount none 0 14 | number of findings | | findings in
banking:
  branch:
    name: label | _ Branch
    region: category | | $regions | in the _ region
  account holder, client:
    name: label | person
    branch: ref | branch | at _
    occupation?: category | job, profession | teacher, nurse, engineer, student | who are _s
    credit_score?: level none 420 840 | credit rating
    joined_date: date | onboarded
    phone: contact | phone number
  transaction:
    account_holder: ref | account holder | by _
    posting_date: date | posted
    type: category | transaction type, kind | deposit, withdrawal, transfer | _s
    access_point: category | | branch counter, mobile app, cash machine=ATM | made through the _
    amount: amount money 5 4000 | value | largest/smallest | transaction volume from
    is_flagged: flag | flagged ~, flagged for review | unflagged ~, that weren't flagged
    inflow: metric | money in | sum amount type deposit
  mortgage:
    account_holder: ref | account holder | held by _
    signed_date: date | signed
    rate_type: category | | fixed, variable | with a _ rate, _-rate ~
    principal: amount money 60000 700000 | amount borrowed | largest/smallest
    interest_rate?: level none 2 7
insurance:
  broker:
    name: label | company
    city: category | | $cities | in _
  policyholder, insured customer:
    name: label | person
    broker: ref? | broker | signed up by _
    age?: level none 19 84 | | oldest/youngest
    risk_class: category | risk group | preferred, standard, substandard | in the _ risk class
  policy:
    policyholder: ref | policyholder | held by _
    issue_date: date | issued
    cover: category | line of business, type of cover | motor=car, home, travel | _ ~, _ insurance ~
    premium: amount money 90 2400 | | most expensive/cheapest | premium income from
    deductible?: level money 0 1000 | excess
  claim:
    policyholder: ref | policyholder | by _, from _
    filed_date: date | filed | filing date
    settled_date: end | settled | settlement date
    cause: category | cause of loss | theft, fire, flood, collision | _ ~, caused by _
    decision: category | outcome | approved, denied=rejected, pending | _ ~
    claimed_amount: amount money 150 18000 | amount, amount claimed | largest/smallest | losses from
    denial_rate: metric | rejection ratio | rate decision denied
