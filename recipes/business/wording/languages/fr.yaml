rows: "{noun} {phrase}"
substitutions: {'\b([Dd])e (?=[aeéiou])': "\\1'", '\b([Ll])[ea] (?=[aeéiou])': "\\1'"}
month_names: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]
countries: {Spain: en Espagne, Japan: au Japon, Brazil: au Brésil, Canada: au Canada, Italy: en Italie, Poland: en Pologne,
  Mexico: au Mexique, Norway: en Norvège, Kenya: au Kenya, India: en Inde, Germany: en Allemagne, Australia: en Australie}
periods:
  last month: le mois dernier
  this month: ce mois-ci
  last quarter: au trimestre dernier
  last year: "[l'année dernière|l'an dernier]"
  ytd: depuis le début de l'année
  "last {day_count} days": ces {day_count} derniers jours
  "{year}": en {year}
  "{year}-{month_number}": en {month} {year}
questions:
  count: |
    Combien [y a-t-il|avons-nous] de {rows} ?
    Combien [y a-t-il eu|avons-nous eu] de {rows} {when} ?
    Nombre de {rows} {when}
  sum: |
    {amount:Quel/Quelle} est {amount:le/la} {amount} {amount:total/totale} des {rows}[| {when}] ?
    [Donne-moi|Calcule] {amount:le/la} {amount} {amount:total/totale} des {rows}[| {when}].
  average: "{amount:Quel/Quelle} est {amount:le/la} {amount} {amount:moyen/moyenne} des {rows} ?"
  count above: Combien de {rows} ont {amount:un/une} {amount} [{amount:supérieur/supérieure} à|de plus de] {threshold} ?
  count by: "[Nombre de {rows} par {dim}[| {when}]|Combien y a-t-il de {rows} par {dim} ?]"
  sum by: "[Affiche {amount:le/la} |]{amount} {amount:total/totale} des {rows} par {dim}[| {when}]"
  most: "{dim:Quel/Quelle} {dim} [compte le plus de {rows}|a compté le plus de {rows} {when}] ?"
  monthly count: "[Nombre de {rows} par mois|Combien de {rows} par mois {when} ?]"
terms:
  webshop.purchase:
    rows: commandes/f
    amount: montant/m
    status: statut/m | confirmées, annulées, retournées
    payment_method: moyen de paiement/m | payées par carte, payées par bon d'achat, payées par virement
    shopper.country: pays/m | de clients _
  hotels.booking:
    rows: réservations/f
    total_price: prix/m
    status: statut/m | confirmées, annulées, provisoires
    room_type: type de chambre/m | de chambres simples, de chambres doubles, de chambres familiales
    guest.home_country: pays d'origine/m | de clients résidant _
  parcels.parcel:
    rows: colis/m
    weight: poids/m
    contents: type de contenu/m | contenant des vêtements, contenant de l'électronique, contenant des documents, contenant des jouets
  insurance.claim:
    rows: sinistres/m
    claimed_amount: montant/m
    cause: cause/f | dus à un vol, dus à un incendie, dus à une inondation, dus à une collision
    decision: décision/f | acceptés, refusés, en attente
  recycling.collection:
    rows: collectes/f
    load: poids/m
    stream: type de déchets/m | de papier, de verre, de métal, de déchets organiques
  charity.donation:
    rows: dons/m
    amount: montant/m
    frequency: fréquence/f | ponctuels, réguliers
    method: moyen de paiement/m | par carte, en espèces, par virement
    donor.country: pays/m | de donateurs _
  construction.delivery:
    rows: livraisons/f
    weight: poids/m
    material: matériau/m | de ciment, de bois, de gravier, de verre
  personnel.expense claim:
    rows: notes de frais/f
    amount: montant/m
    category: catégorie/f | de repas, d'hébergement, de transport, de matériel
    status: statut/m | approuvées, refusées, en attente
  car_dealer.sale:
    rows: ventes/f
    sale_price: prix/m
    fuel: motorisation/f | de voitures à essence, de voitures diesel, de voitures électriques
  telecom.call:
    rows: appels/m
    duration: durée/f
    charge: coût/m
    destination: destination/f | locaux, nationaux, internationaux
