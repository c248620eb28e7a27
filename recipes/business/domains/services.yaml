# README.md describes the format.
hotels:
  hotel, property:
    name: label | _ Inn
    city: category | | $cities | in _
    stars: level none 2 5 | star rating
    has_pool?: flag | with a pool | without a pool
  guest:
    name: label | person
    home_country: category | country | $countries | from _
    email: contact | email address
  booking, reservation:
    hotel: ref | hotel | at _
    guest: ref | guest | by _, for _
    booking_date: date | made
    room_type: category | kind of room | single, double, family | for _ rooms
    status: category | | confirmed, cancelled, provisional | _ ~
    nights: amount none 1 14 | number of nights, length of stay | longest/shortest | room nights from
    total_price: amount money 70 2800 | price, value | most expensive/cheapest | room revenue from, revenue from
    deposit?: amount money 0 300 | prepayment
    cancellation_rate: metric | wash, drop-out rate | rate status cancelled
  spa treatment:
    hotel: ref | hotel | at _
    guest: ref? | guest | for _
    treatment_date: date | given
    type: category | treatment type | massage, facial, manicure | _s
    price: amount money 30 190 | | most expensive/cheapest | spa income from
clinic:
  doctor, physician:
    name: label | person
    specialty: category | field | cardiology, dermatology, neurology, orthopedics | in _
    years_experience?: level none 1 35 | number of years of experience | most experienced/least experienced
  patient:
    name: label | person
    insurer: category | insurance company | $companies | insured by _
    age: level none 2 92 | | oldest/youngest
    blood_type?: category | blood group | A, B, AB, O | with blood type _
    is_smoker?: flag | who smoke | who don't smoke, non-smoking ~
    phone: contact | phone number
  appointment, visit:
    doctor: ref | doctor | with _
    patient: ref | patient | for _
    visit_date: date | scheduled | date
    status: category | | completed, missed, cancelled | _ ~
    format: category | | in-person, video, telephone | _ ~
    waiting_time: level minutes 0 80 | wait
    billed_amount: amount money 40 600 | charge | most expensive/cheapest | billings from, revenue from
    dna_rate: metric | no-show rate | rate status missed
  prescription:
    doctor: ref | doctor | from _
    patient: ref | patient | for _
    issue_date: date | written
    dispensed_date: end | dispensed
    drug: category | medication, medicine | ibuprofen, insulin, amoxicillin, metformin | for _
    doses: amount none 5 90 | number of doses | | doses in
university:
  lecturer, instructor:
    name: label | person
    faculty: category | | science, humanities, engineering | in the _ faculty
    is_tenured: flag | tenured ~, with tenure | without tenure
    salary?: amount money 42000 130000 | pay | best-paid/lowest-paid
  course, module:
    title: label | Linear Algebra, World History, Organic Chemistry, Microeconomics, Databases, Ethics, Thermodynamics, Genetics, Statistics, Linguistics, Astronomy, Robotics, Ecology, Rhetoric
    lecturer: ref | lecturer | taught by _
    level: category | | introductory, intermediate, advanced | _ ~
    credits: amount none 2 10 | number of credits
  student:
    name: label | person
    nationality: category | home country | $countries | from _
    admission_date: date | admitted
    has_scholarship?: flag | with a scholarship | without a scholarship
  enrolment, registration:
    student: ref | student | by _
    course: ref | course | in _, for _
    enrolment_date: date | recorded
    study_mode: category | mode of study | online, on-campus, hybrid | _ ~
    mark: level none 30 100 | grade, score
    tuition: amount money 200 1900 | | | tuition income from
    absences?: amount none 0 12 | number of absences
    remote_share: metric | distance learning rate | rate study_mode online
personnel:
  department:
    name: label | Finance, Marketing, Engineering, Legal, Support, Purchasing, Design, Operations
    location: category | | $cities | in _, based in _
    budget?: amount money 100000 3000000
  employee, staff member:
    name: label | person
    department: ref | department | in _
    hire_date: date | hired | start date
    role: category | job title, position | analyst, manager, technician, intern | _s
    salary: amount money 24000 140000 | pay, annual pay | highest-paid/lowest-paid | payroll for
    performance_score?: level none 1 5 | performance rating
    is_remote: flag | remote ~, who work remotely | who don't work remotely
  expense claim, expense:
    employee: ref | employee | by _, from _
    submitted_date: date | submitted | submission date
    reimbursed_date: end | reimbursed
    category: category | expense type | meals, lodging, transport, equipment | for _
    status: category | | approved, rejected=declined, pending | _ ~
    amount: amount money 6 1500 | value | largest/smallest | spending on
    vat?: amount money 0 200 | tax
    accepted_costs: metric | recognized expenses | sum amount status approved
  absence:
    employee: ref | employee | for _
    start_date: date | recorded
    reason: category | | sickness=illness, holiday=vacation, training | for _
    days: amount none 1 15 | number of days | longest/shortest | days lost to
recruiting:
  recruiter:
    name: label | person
    desk: category | | technology, healthcare, retail | on the _ desk
  vacancy, opening:
    title: label | Data Analyst, Ward Nurse, Store Manager, Web Developer, Payroll Clerk, Lab Assistant, Buyer, Pharmacist, Network Engineer, Copywriter, Receptionist, Auditor
    recruiter: ref | recruiter | handled by _
    city: category | | $cities | in _
    offered_salary: level money 25000 95000 | salary | best-paid/lowest-paid
    is_permanent?: flag | permanent ~ | non-permanent ~
  application:
    vacancy: ref | vacancy | for _
    applied_date: date | received
    answered_date: end | answered | reply date
    source: category | | referral, job board, career fair | from a _
    stage: category | status | shortlisted, rejected, withdrawn | _ ~
    test_score: level none 20 100 | assessment result | highest-scoring/lowest-scoring
    interviews?: amount none 0 5 | number of interviews
    pass_rate: metric | screening yield | rate stage shortlisted
  job ad, advert:
    vacancy: ref | vacancy | for _
    publish_date: date | published
    cost: amount money 40 900 | | most expensive/cheapest | advertising spend on
    views: amount none 50 9000 | number of views | most viewed/least viewed | views of
lettings:
  landlord, owner:
    name: label | person
    residence: category | country of residence | $countries | living in _
    phone: contact | phone number
  property, home:
    name: label | _ House
    landlord: ref | landlord | owned by _
    type: category | property type | apartment, bungalow, cottage, studio | _s
    bedrooms: amount none 1 5 | number of bedrooms
    valuation?: amount money 90000 800000 | market value | most valuable/least valuable
    is_furnished: flag | furnished ~ | unfurnished ~
  rent payment, payment:
    property: ref | property | for _
    due_date: date | due
    received_date: end | received
    method: category | payment method | standing order, cash, card | made by _
    amount: amount money 450 2900 | | largest/smallest | rental income from, rent from
    agency_cut?: amount money 20 250 | agency commission
    average_rent: metric | rent level | avg amount
  viewing:
    property: ref | property | of _, at _
    viewing_date: date | held
    format: category | | virtual, private, group | _ ~
    visitors: amount none 1 8 | number of visitors | | visitors at
cinema:
  theater, cinema:
    name: label | _ Picturehouse
    city: category | | $cities | in _
    screens: amount none 1 14 | number of screens | largest/smallest
  film, movie:
    title: label | Paper Moons, The Long Thaw, Salt Road, Glass Orchard, Ninth Floor, Quiet Engines, Red Meridian, After the Fair, Winter Post, Small Giants, Hollow Crown, Last Tram
    genre: category | | comedy, horror, animation, documentary | _ ~
    runtime: level minutes 78 170 | running time, length | longest/shortest
    production_budget?: amount money 400000 9000000
  screening, showing:
    theater: ref | theater | at _
    film: ref | film | of _
    show_date: date | held | date
    slot: category | time slot | matinee, evening, late-night | _ ~
    admissions: amount none 4 320 | attendance, audience size | best-attended/worst-attended | tickets sold for
    box_office: amount money 40 4200 | gross | highest-grossing/lowest-grossing | ticket revenue from, takings from
    is_subtitled?: flag | subtitled ~, with subtitles | without subtitles
    per_show_average: metric | PSA | avg box_office
  snack sale:
    receipt_number: document | receipt
    theater: ref | theater | at _
    sale_date: date | made
    item: category | snack | popcorn, nachos, ice cream, lemonade | of _
    amount: amount money 3 28 | value | | snack revenue from
charity:
  donor, supporter:
    name: label | person
    country: category | | $countries | in _, from _
    first_contact_date: date | recruited
    is_anonymous?: flag | anonymous ~ | who aren't anonymous
    email: contact | email address
  appeal, fundraiser:
    name: label | Clean Water, School Meals, Winter Shelter, Flood Relief, Tree Planting, Mobile Clinics, Safe Streets, Reading Hour, Warm Homes, Seed Bank
    theme: category | cause | health, education, environment | _ ~
    target: amount money 10000 250000 | goal
  donation, gift:
    donor: ref? | donor | from _
    appeal: ref | appeal | to _
    donation_date: date | received
    frequency: category | | one-off, recurring | _ ~
    method: category | payment method | card, cash, bank transfer | made by _
    amount: amount money 5 2500 | size, value | largest/smallest | money raised from, income from
    processing_cost?: amount money 0 12
    regular_giving: metric | committed income | sum amount frequency recurring
  volunteer shift:
    appeal: ref | appeal | for _
    shift_date: date | worked
    task: category | activity | canvassing, sorting, driving | spent _
    duration: amount hours 1 9 | length | longest/shortest | volunteer time in
law_firm:
  client:
    name: label | company
    industry: category | sector | energy, media, pharma, shipping | in the _ industry, _ ~
    engagement_date: date | signed
  lawyer, attorney:
    name: label | person
    grade: category | seniority | partner, associate, trainee | _s
    hourly_rate: level money 120 780 | rate | most expensive/cheapest
    bonus?: amount money 0 40000
  time entry:
    matter_number: document | matter
    client: ref | client | for _
    lawyer: ref | lawyer | by _
    entry_date: date | logged
    activity: category | type of work | drafting, research, negotiation | for _
    time_spent: amount minutes 6 420 | duration | longest/shortest | time logged in
    value: amount money 30 4500 | | | billings from, revenue from
    is_billable: flag | billable ~ | non-billable ~
    deal_work: metric | transactional billings | sum value activity negotiation
  disbursement:
    client: ref | client | for _
    incurred_date: date | incurred
    recovered_date: end | recovered
    kind: category | type | filing, translation, travel | _ ~
    cost: amount money 15 2000 | amount | largest/smallest | outlay on
streaming:
  artist, musician:
    name: label | person
    country: category | | $countries | from _
    followers?: amount none 200 900000 | number of followers | most followed/least followed
  track, song:
    title: label | _ Nights
    artist: ref | artist | by _
    style: category | genre | jazz, folk, techno, reggae | _ ~
    release_date: date | released
    tempo?: level none 60 170 | BPM | fastest/slowest
    is_explicit: flag | explicit ~ | non-explicit ~
  listener, user:
    name: label | person
    plan: category | subscription | free, student, family | on the _ plan
    age?: level none 14 70 | | oldest/youngest
  play, stream:
    track: ref | track | of _
    listener: ref | listener | by _
    play_date: date | recorded
    device: category | | phone, laptop, speaker | on a _
    listening_time: amount minutes 1 9 | duration | longest/shortest | time listened in
    is_skipped: flag | skipped ~ | that weren't skipped
    mobile_share: metric | handheld ratio | rate device phone
  royalty payment, payout:
    artist: ref | artist | to _
    payout_date: date | made
    amount: amount money 10 7000 | | largest/smallest | royalties in
