# The wordings use plurals only in the nominative, accusative and genitive, where their form is the same.
rows: "{noun} {phrase}"
month_names: [Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember]
countries: {Spain: Spanien, Japan: Japan, Brazil: Brasilien, Canada: Kanada, Italy: Italien, Poland: Polen, Mexico: Mexiko,
  Norway: Norwegen, Kenya: Kenia, India: Indien, Germany: Deutschland, Australia: Australien}
periods:
  last month: "[im letzten Monat|im Vormonat]"
  this month: in diesem Monat
  last quarter: im letzten Quartal
  last year: "[im letzten Jahr|im Vorjahr]"
  ytd: seit Jahresbeginn
  "last {day_count} days": in den letzten {day_count} Tagen
  "{year}": im Jahr {year}
  "{year}-{month_number}": im {month} {year}
questions:
  count: |
    Wie viele {rows} [gibt es|haben wir]?
    Wie viele {rows} [gab es|hatten wir] {when}?
    Anzahl der {rows} {when}
  sum: |
    Wie hoch ist {amount:der/die/das} gesamte {amount} aller {rows}?
    Wie hoch war {when} {amount:der/die/das} gesamte {amount} der {rows}?
    [Berechne|Nenne mir] {amount:den gesamten/die gesamte/das gesamte} {amount} der {rows}.
  average: Wie hoch ist {amount:der/die/das} durchschnittliche {amount} der {rows}?
  count above: Wie viele {rows} haben {amount:einen/eine/ein} {amount} von [mehr als|über] {threshold}?
  count by: "[Anzahl der {rows} [nach|je] {dim}[| {when}]|Wie viele {rows} gibt es pro {dim}?]"
  sum by: "{amount:Gesamter/Gesamte/Gesamtes} {amount} der {rows} [nach|je] {dim}[| {when}]"
  most: "{dim:Welcher/Welche/Welches} {dim} [hat|hatte {when}] die meisten {rows}?"
  monthly count: "[Anzahl der {rows} pro Monat|Wie viele {rows} gab es {when} pro Monat?]"
terms:
  webshop.purchase:
    rows: Bestellungen/f
    amount: Wert/m
    status: Status/m | mit Status „bestätigt“, mit Status „storniert“, mit Status „zurückgeschickt“
    payment_method: Zahlungsart/f | mit Kartenzahlung, mit Gutschein, per Überweisung
    shopper.country: Land/n | von Kunden aus _
  hotels.booking:
    rows: Buchungen/f
    total_price: Preis/m
    room_type: Zimmertyp/m | für Einzelzimmer, für Doppelzimmer, für Familienzimmer
    guest.home_country: Herkunftsland/n | von Gästen aus _
  parcels.parcel:
    rows: Pakete/n
    weight: Gewicht/n
    postage: Porto/n
    contents: Inhalt/m | mit Kleidung, mit Elektronik, mit Dokumenten, mit Spielzeug
  insurance.claim:
    rows: Schadensfälle/m
    claimed_amount: Schadenssumme/f
    cause: Ursache/f | durch Diebstahl, durch Feuer, durch Hochwasser, durch Kollision
  recycling.collection:
    rows: Abholungen/f
    load: Gewicht/n
    stream: Abfallart/f | von Papier, von Glas, von Metall, von Biomüll
  charity.donation:
    rows: Spenden/f
    amount: Betrag/m
    method: Zahlungsart/f | per Karte, in bar, per Überweisung
    donor.country: Land/n | aus _
  construction.delivery:
    rows: Lieferungen/f
    weight: Gewicht/n
    material: Material/n | von Zement, von Bauholz, von Kies, von Glas
  personnel.expense claim:
    rows: Spesenabrechnungen/f
    amount: Betrag/m
    category: Kategorie/f | für Verpflegung, für Unterkunft, für Transport, für Ausrüstung
  factory.production run:
    rows: Fertigungsaufträge/m
    scrap: Ausschuss/m
    material: Werkstoff/m | mit Stahl, mit Aluminium, mit Kupfer, mit Kunststoff
    shift: Schicht/f | in der Frühschicht, in der Spätschicht, in der Nachtschicht
  bakery.batch:
    rows: Chargen/f
    dough_weight: Teiggewicht/n
    shift: Schicht/f | aus der Morgenschicht, aus der Nachmittagsschicht, aus der Nachtschicht
