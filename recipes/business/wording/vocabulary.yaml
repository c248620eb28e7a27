# Values and spellings that the domains share.
pools:
  countries: [Spain, Japan, Brazil, Canada, Italy, Poland, Mexico, Norway, Kenya, India, Germany, Australia]
  cities: [Lisbon, Denver, Osaka, Leeds, Toronto, Zürich, Nairobi, Kraków, Austin, Lyon, Porto Alegre, Melbourne]
  regions: [North, South, East, West, Central]
first_names: [Amara, Bruno, Chloe, Dev, Elena, Farid, Greta, Hiro, Imani, Jonas, Keira, Luis, Mei, Noor, Oscar, Priya,
  Quentin, Rosa, Samir, Tessa, Umar, Vera, Wei, Ximena, Yusuf, Zoë, Anton, Bianca, Callum, Dalia, Emil, Fiona, Gustavo, Hana]
last_names: [Okafor, Lindqvist, Moreau, Tanaka, Novak, Haddad, O'Brien, Silva, Kowalski, Nguyen, Patel, Romero, Schmidt,
  Adeyemi, Bergman, Castillo, Duarte, Eriksen, Fontaine, Gupta, Horvat, Ivanov, Jansen, Kaplan, Larsen, Müller, Rossi, Yilmaz]
places: [Ashford, Birchwood, Cedar Hill, Dunmore, Elmstead, Foxglove, Granite, Hazelmere, Ironbridge, Juniper, Kingsley,
  Larkspur, Maple, Newhaven, Oakridge, Pinecrest, Quarry, Redwood, Stonegate, Thornbury, Upton, Vale, Willow, Yarrow,
  Amberley, Bramley, Copperfield, Driftwood, Evergreen, Falcon, Glenrock, Heron, Ivybridge, Kestrel, Lakeside, Mistral]
company_suffixes: [Ltd, Group, Partners, Trading, Holdings, GmbH, Inc, Labs, Industries]
plurals: {salesperson: salespeople, tradesperson: tradespeople, person: people, way of paying: ways of paying,
  line of business: lines of business, type of cover: types of cover, cause of loss: causes of loss,
  type of goods: types of goods, kind of bike: kinds of bike, kind of room: kinds of room, type of work: types of work,
  mode of study: modes of study, point of sale: points of sale, country of residence: countries of residence,
  contents: types of contents, medium: media}
abbreviations: {account: acct, amount: amt, application: appl, appointment: appt, approval: apprv, booking: bkg,
  campaign: cmpgn, category: cat, charge: chg, city: cty, client: clnt, commission: comm, consumption: cons,
  contract: contr, country: ctry, credit: cr, customer: cust, date: dt, delivery: dlv, department: dept,
  destination: dest, discount: disc, distance: dist, donation: dntn, duration: dur, employee: emp, environment: env,
  household: hh, inspection: insp, location: loc, machine: mach, material: matl, method: mthd, monthly: mthly, name: nm,
  number: "no", order: ord, origin: orig, passengers: pax, patient: pat, payment: pmt, policy: pol, price: prc,
  priority: prio, product: prod, production: prodn, property: prop, purchase: purch, quantity: qty, received: rcvd,
  region: rgn, requisition: req, salary: sal, segment: seg, service: svc, severity: sev, source: src, station: stn,
  status: sts, student: stu, subscription: subs, supplier: supp, total: tot, transaction: txn, type: typ, value: val,
  vehicle: veh, volume: vol, weight: wt}
# For each quantity, its units. `size` is in the unit of the domain files, which comes first.
units:
  kg:
    - {names: [kg, kilograms, kilos], suffix: kg, size: 1}
    - {names: [grams], suffix: g, size: 0.001}
    - {names: [tonnes, metric tons], size: 1000}
  km:
    - {names: [km, kilometres, kilometers], suffix: km, size: 1}
    - {names: [metres, meters], suffix: meters, size: 0.001}
  minutes:
    - {names: [minutes], suffix: minutes, size: 1}
    - {names: [seconds], suffix: sec, size: 1/60}
    - {names: [hours], size: 60}
  hours:
    - {names: [hours], suffix: hours, size: 1}
    - {names: [minutes], suffix: mins, size: 1/60}
  litres:
    - {names: [litres, liters], suffix: litres, size: 1}
    - {names: [millilitres], suffix: ml, size: 0.001}
  kwh:
    - {names: [kWh], suffix: kwh, size: 1}
    - {names: [watt-hours], suffix: wh, size: 0.001}
    - {names: [MWh, megawatt-hours], size: 1000}
currencies:
  - {name: dollars, symbol: $, minor_name: cents}
  - {name: euros, symbol: €, minor_name: cents}
  - {name: pounds, symbol: £, minor_name: pence}
