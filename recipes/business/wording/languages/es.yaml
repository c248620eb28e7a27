# A noun ends in /m, /f or /n for its gender. After | come the phrases for a category's values, in their order.
rows: "{noun} {phrase}"
month_names: [enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre]
countries: {Spain: España, Japan: Japón, Brazil: Brasil, Canada: Canadá, Italy: Italia, Poland: Polonia, Mexico: México,
  Norway: Noruega, Kenya: Kenia, India: la India, Germany: Alemania, Australia: Australia}
periods:
  last month: el mes pasado
  this month: este mes
  last quarter: el trimestre pasado
  last year: el año pasado
  ytd: en lo que va de año
  "last {day_count} days": en los últimos {day_count} días
  "{year}": en {year}
  "{year}-{month_number}": en {month} de {year}
questions:
  count: |
    ¿{rows:Cuántos/Cuántas} {rows} [hay|tenemos|hay en total]?
    ¿{rows:Cuántos/Cuántas} {rows} [hubo|tuvimos] {when}?
    Número de {rows} {when}
  sum: |
    ¿Cuál es {amount:el/la} {amount} total de {rows:los/las} {rows}?
    ¿Cuál fue {amount:el/la} {amount} total de {rows:los/las} {rows} {when}?
    [Dame|Calcula] {amount:el/la} {amount} total de {rows:los/las} {rows}.
  average: ¿Cuál es {amount:el/la} {amount} [promedio|{amount:medio/media}] de {rows:los/las} {rows}?
  count above: ¿{rows:Cuántos/Cuántas} {rows} tienen {amount:un/una} {amount} [superior a|de más de] {threshold}?
  count by: "[Número de {rows} por {dim}[| {when}]|¿{rows:Cuántos/Cuántas} {rows} hay por {dim}?]"
  sum by: "[Muestra {amount:el/la} |]{amount} total de {rows:los/las} {rows} por {dim}[| {when}]"
  most: ¿Qué {dim} [tiene más {rows}|tuvo más {rows} {when}]?
  monthly count: "[Número de {rows} por mes|¿{rows:Cuántos/Cuántas} {rows} hubo cada mes {when}?]"
terms:
  webshop.purchase:
    rows: pedidos/m
    amount: importe/m
    status: estado/m | confirmados, cancelados, devueltos
    payment_method: método de pago/m | pagados con tarjeta, pagados con vale, pagados por transferencia
    shopper.country: país/m | de clientes de _
  hotels.booking:
    rows: reservas/f
    total_price: precio/m
    status: estado/m | confirmadas, canceladas, provisionales
    room_type: tipo de habitación/m | de habitación individual, de habitación doble, de habitación familiar
    guest.home_country: país de origen/m | de huéspedes de _
  parcels.parcel:
    rows: paquetes/m
    weight: peso/m
    contents: contenido/m | con ropa, con productos electrónicos, con documentos, con juguetes
  insurance.claim:
    rows: siniestros/m
    claimed_amount: importe/m
    cause: causa/f | por robo, por incendio, por inundación, por colisión
    decision: resolución/f | aprobados, denegados, pendientes
  recycling.collection:
    rows: recogidas/f
    load: peso/m
    stream: tipo de residuo/m | de papel, de vidrio, de metal, de residuos orgánicos
  charity.donation:
    rows: donaciones/f
    amount: importe/m
    frequency: frecuencia/f | puntuales, periódicas
    method: forma de pago/f | con tarjeta, en efectivo, por transferencia
    donor.country: país/m | de donantes de _
  construction.delivery:
    rows: entregas/f
    weight: peso/m
    material: material/m | de cemento, de madera, de grava, de vidrio
  personnel.expense claim:
    rows: gastos/m
    amount: importe/m
    category: categoría/f | de comidas, de alojamiento, de transporte, de equipamiento
    status: estado/m | aprobados, rechazados, pendientes
  restaurants.check:
    rows: cuentas/f
    total: importe/m
    meal: tipo de comida/m | de desayuno, de almuerzo, de cena
    payment_method: forma de pago/f | pagadas en efectivo, pagadas con tarjeta, pagadas con la aplicación
  telecom.call:
    rows: llamadas/f
    duration: duración/f
    charge: coste/m
    destination: destino/m | locales, nacionales, internacionales
