# README.md describes the format.
parcels:
  depot, hub:
    name: label | _ Depot
    country: category | | $countries | in _
    loading_bays?: amount none 2 30 | number of loading bays
  courier, driver:
    name: label | person
    employment: category | employment type | salaried, freelance | _ ~
    hire_date: date | hired
    mobile: contact | mobile number
  parcel, shipment:
    origin_depot: ref | depot | from _
    destination_depot: ref | depot | to _, bound for _
    courier: ref? | courier | carried by _
    dispatch_date: date | dispatched
    delivery_date: end | delivered
    service: category | service level | express, standard, economy | _ ~
    contents: category | type of goods | clothing, electronics, documents, toys | containing _
    weight: amount kg 1 30 | | heaviest/lightest
    postage: amount money 4 60 | shipping charge | | revenue from
    insured_value?: amount money 10 900
    is_fragile: flag | fragile ~, marked fragile | non-fragile ~
    express_mix: metric | premium share | rate service express
  incident:
    courier: ref | courier | involving _
    report_date: date | reported
    severity: category | | minor, serious | _ ~
    damages: amount money 20 3000 | damage cost | costliest/least costly
fleet:
  vehicle:
    name: label | Unit _
    type: category | vehicle type | van, truck, minibus | _s
    model_year: level none 2012 2022 | | newest/oldest
    payload?: level kg 600 9000 | load capacity
    is_leased: flag | leased ~ | that aren't leased
  driver:
    name: label | person
    base: category | home base | $cities | based in _
    penalty_points?: amount none 0 9 | number of penalty points
  trip, journey:
    vehicle: ref | vehicle | with _
    driver: ref | driver | by _
    trip_date: date | made
    purpose: category | | delivery, collection, relocation | _ ~
    distance: amount km 3 620 | | longest/shortest | distance driven on
    driving_time: amount minutes 10 540 | time at the wheel
    tolls?: amount money 0 60 | toll cost | | toll charges on
    productive_distance: metric | loaded distance | sum distance purpose delivery
  refuelling, fill-up:
    vehicle: ref | vehicle | of _, for _
    fill_date: date | recorded
    volume: amount litres 15 240 | fuel volume | largest/smallest | fuel bought in
    cost: amount money 25 420 | | most expensive/cheapest | fuel spend on
airline:
  airport:
    name: label | _ Airport
    country: category | | $countries | in _
    runways?: amount none 1 4 | number of runways
  captain, pilot:
    name: label | person
    rank: category | seniority | junior, senior | _ ~
    salary?: amount money 70000 190000 | pay | best-paid/lowest-paid
  flight:
    departure_airport: ref | airport | from _, out of _
    arrival_airport: ref | airport | to _, into _
    captain: ref | captain | flown by _
    flight_date: date | operated | date
    haul: category | | domestic, regional, intercontinental | _ ~
    passengers: amount none 30 320 | number of passengers, passenger count | fullest/emptiest | passengers carried on
    delay: amount minutes 0 180 | | most delayed/least delayed
    cargo?: amount kg 100 9000 | cargo weight | | cargo carried on
    is_diverted: flag | diverted ~, that were diverted | that weren't diverted
    average_load: metric | load per flight | avg passengers
  simulator session:
    captain: ref | captain | for _
    session_date: date | held
    duration: amount hours 1 6 | length | longest/shortest | simulator time in
factory:
  plant, factory:
    name: label | _ Works
    country: category | | $countries | in _
  machine:
    name: label | Line _
    plant: ref | plant | at _
    type: category | machine type | lathe, press, grinder | _s
    install_date: date | installed | installation date
    purchase_price?: amount money 20000 400000 | | most expensive/cheapest
  production run, job:
    machine: ref | machine | on _
    run_date: date | started
    material: category | | steel, aluminium=aluminum, copper, plastic | _ ~, using _
    shift: category | | early, late, night | on the _ shift
    good_units: amount none 100 5000 | number of good units, yield | | output of, production volume of
    scrap: amount kg 1 90 | scrap weight | | waste from
    energy?: amount kwh 40 2600 | energy use, power consumption
    throughput: metric | run rate | avg good_units
  stoppage, outage:
    machine: ref | machine | on _, of _
    stop_date: date | logged
    reason: category | cause | jam, overheating, power cut | due to _
    duration: amount minutes 5 400 | length | longest/shortest | downtime from
    is_planned?: flag | planned ~ | unplanned ~
utility:
  substation:
    name: label | _ Substation
    zone: category | | urban, suburban, rural | _ ~, in the _ zone
  household, customer:
    name: label | person
    substation: ref | substation | supplied by _
    tariff: category | rate plan | flat, off-peak, green | on the _ tariff
    occupants?: amount none 1 7 | number of occupants
    has_solar: flag | with solar panels | without solar panels
  meter reading, reading:
    household: ref | household | for _
    reading_date: date | taken
    method: category | reading method | remote, manual, estimated | _ ~
    consumption: amount kwh 60 1400 | usage | highest/lowest | electricity use in
    charge: amount money 15 420 | amount billed | | billings from
    estimation_rate: metric | guesswork ratio | rate method estimated
  payment:
    household: ref | household | from _
    payment_date: date | received
    method: category | payment method | direct debit, cheque=check, card | made by _
    paid_amount: amount money 15 500 | amount | largest/smallest | cash collected from
    late_charge?: amount money 0 20 | late penalty
construction:
  site, project:
    name: label | _ Heights
    sector: category | | residential, commercial, civic | _ ~
    budget: amount money 200000 9000000 | | biggest/smallest
    floors?: level none 1 30 | number of floors, number of storeys | tallest/lowest
    start_date: date | started
  worker, tradesperson:
    name: label | person
    trade: category | craft | electrician, plumber, carpenter, welder | _s
    day_rate?: level money 150 480 | daily rate | most expensive/cheapest
    is_certified: flag | certified ~ | uncertified ~
  timesheet, time entry:
    site: ref | site | for _
    worker: ref | worker | from _
    work_date: date | logged
    approval: category | approval status | approved, submitted, disputed | _ ~
    time_worked: amount hours 2 12 | working time | longest/shortest | labour time on
    labor_cost: amount money 60 700 | cost | | wage bill for
    payable_time: metric | signed-off time | sum time_worked approval approved
  delivery:
    site: ref | site | to _
    delivery_date: date | received
    material: category | | cement, timber=lumber, gravel, glass | of _, _ ~
    weight: amount kg 200 12000 | | heaviest/lightest | material received in
    haulage_cost?: amount money 40 900 | transport cost
recycling:
  municipality, town:
    name: label | _
    county: category | | Kent, Devon, Norfolk | in _
    population?: amount none 4000 90000 | number of residents | most populous/least populous
  crew:
    name: label | Crew _
    operator: category | | $companies | run by _
    members: amount none 2 6 | number of members, crew size
  collection, pickup:
    municipality: ref | municipality | in _
    crew: ref | crew | by _
    collection_date: date | made
    stream: category | waste type | paper, glass, metal, organic waste | of _, _ ~
    load: amount kg 300 9000 | weight | heaviest/lightest | waste collected in
    route_length?: amount km 8 140
    gate_charge: amount money 30 700 | disposal cost | | disposal spend on
    is_contaminated: flag | contaminated ~ | uncontaminated ~
    compost_input: metric | green tonnage | sum load stream organic waste
  fine, penalty:
    municipality: ref | municipality | in _
    issue_date: date | issued
    paid_date: end | paid | payment date
    fine_amount: amount money 40 600 | amount | largest/smallest
telecom:
  subscriber, customer:
    name: label | person
    plan: category | tariff | prepaid, postpaid, business | _ ~, on the _ plan
    city: category | | $cities | in _
    activation_date: date | activated
    handset_brand?: category | phone brand | Nokia, Samsung, Motorola | with a _ handset
  tower, mast:
    name: label | _ Tower
    terrain: category | | coastal, mountain, urban | _ ~
    antennas?: amount none 2 12 | number of antennas
  call:
    subscriber: ref | subscriber | by _, from _
    tower: ref | tower | routed through _
    call_date: date | made
    destination: category | call type | local, national, international | _ ~
    duration: amount minutes 1 95 | length | longest/shortest | talk time on, airtime on
    charge: amount money 1 18 | cost | most expensive/cheapest | call revenue from
    is_dropped: flag | dropped ~, that were dropped | that weren't dropped
    aht: metric | typical call length | avg duration
  top-up, recharge:
    subscriber: ref | subscriber | by _
    topup_date: date | made
    outlet: category | point of sale | kiosk, website, supermarket | bought at a _
    credit: amount money 5 80 | amount, value | largest/smallest
bike_share:
  station, dock:
    name: label | _ Square
    borough: category | district | Northgate, Eastfield, Southbank | in _
    racks: amount none 8 44 | number of racks, capacity | largest/smallest
  rider, member:
    name: label | person
    membership: category | pass type | annual, monthly, casual | _ ~
    age?: level none 16 75 | | oldest/youngest
    email: contact | email address
  ride, rental:
    start_station: ref | station | from _, starting at _
    end_station: ref | station | to _, ending at _
    rider: ref? | rider | by _
    ride_date: date | taken
    bike_type: category | kind of bike | classic, electric, cargo | on _ bikes
    duration: amount minutes 3 110 | ride time | longest/shortest | riding time on
    distance?: amount km 1 28 | | | distance covered on
    fare: amount money 1 19 | price | most expensive/cheapest | revenue from, income from
    ebike_share: metric | electrification | rate bike_type electric
  voucher:
    rider: ref | rider | for _
    issue_date: date | issued
    redeemed_date: end | redeemed
    face_value: amount money 2 25 | value
cloud:
  team:
    name: label | Payments, Search, Identity, Mobile, Analytics, Checkout, Messaging, Storage, Billing, Platform
    office: category | | $cities | in _, based in _
    engineers?: amount none 3 24 | number of engineers | largest/smallest
  service, application:
    name: label | _ API
    team: ref | team | owned by _
    language: category | programming language | Python, Java, Rust, Kotlin | written in _, _ ~
    monthly_cost?: amount money 80 9000 | hosting cost | most expensive/cheapest
    is_public: flag | public ~ | non-public ~
  deployment, release:
    service: ref | service | of _
    deploy_date: date | started
    environment: category | | production=prod, staging, sandbox | to _, _ ~
    result: category | outcome | successful, failed, aborted | _ ~
    build_time: amount minutes 2 55 | build duration | slowest/fastest
    changed_files: amount none 1 140 | number of changed files
    cfr: metric | change failure rate | rate result failed
  alert:
    service: ref | service | for _, on _
    raised_date: date | raised
    cleared_date: end | cleared
    severity: category | | critical, major, minor | _ ~
    affected_users?: amount none 0 8000 | number of affected users | | users affected by
