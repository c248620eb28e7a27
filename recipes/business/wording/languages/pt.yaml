rows: "{noun} {phrase}"
month_names: [janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro]
countries: {Spain: da Espanha, Japan: do Japão, Brazil: do Brasil, Canada: do Canadá, Italy: da Itália, Poland: da Polônia,
  Mexico: do México, Norway: da Noruega, Kenya: do Quênia, India: da Índia, Germany: da Alemanha, Australia: da Austrália}
periods:
  last month: no mês passado
  this month: neste mês
  last quarter: no trimestre passado
  last year: no ano passado
  ytd: desde o início do ano
  "last {day_count} days": nos últimos {day_count} dias
  "{year}": em {year}
  "{year}-{month_number}": em {month} de {year}
questions:
  count: |
    {rows:Quantos/Quantas} {rows} [existem|temos|há no total]?
    {rows:Quantos/Quantas} {rows} [houve|tivemos] {when}?
    Número de {rows} {when}
  sum: |
    Qual é {amount:o/a} {amount} total {rows:dos/das} {rows}?
    Qual foi {amount:o/a} {amount} total {rows:dos/das} {rows} {when}?
    Calcule {amount:o/a} {amount} total {rows:dos/das} {rows}.
  average: Qual é {amount:o/a} {amount} {amount:médio/média} {rows:dos/das} {rows}?
  count above: "{rows:Quantos/Quantas} {rows} têm {amount} [acima de|superior a] {threshold}?"
  count by: "[Número de {rows} por {dim}[| {when}]|{rows:Quantos/Quantas} {rows} há por {dim}?]"
  sum by: "[Mostre {amount:o/a} |]{amount} total {rows:dos/das} {rows} por {dim}[| {when}]"
  most: Qual {dim} [tem mais {rows}|teve mais {rows} {when}]?
  monthly count: "[Número de {rows} por mês|{rows:Quantos/Quantas} {rows} houve por mês {when}?]"
terms:
  webshop.purchase:
    rows: pedidos/m
    amount: valor/m
    status: situação/f | confirmados, cancelados, devolvidos
    payment_method: forma de pagamento/f | pagos com cartão, pagos com vale, pagos por transferência
    shopper.country: país/m | de clientes _
  hotels.booking:
    rows: reservas/f
    total_price: preço/m
    status: situação/f | confirmadas, canceladas, provisórias
    room_type: tipo de quarto/m | de quarto individual, de quarto duplo, de quarto familiar
    guest.home_country: país de origem/m | de hóspedes _
  parcels.parcel:
    rows: encomendas/f
    weight: peso/m
    contents: conteúdo/m | com roupas, com eletrônicos, com documentos, com brinquedos
  insurance.claim:
    rows: sinistros/m
    claimed_amount: valor/m
    cause: causa/f | por roubo, por incêndio, por inundação, por colisão
    decision: decisão/f | aprovados, negados, pendentes
  recycling.collection:
    rows: coletas/f
    load: peso/m
    stream: tipo de resíduo/m | de papel, de vidro, de metal, de lixo orgânico
  charity.donation:
    rows: doações/f
    amount: valor/m
    frequency: frequência/f | pontuais, recorrentes
    method: forma de pagamento/f | com cartão, em dinheiro, por transferência
    donor.country: país/m | de doadores _
  banking.transaction:
    rows: transações/f
    amount: valor/m
    type: tipo/m | de depósito, de saque, de transferência
  clinic.appointment:
    rows: consultas/f
    billed_amount: valor/m
    status: situação/f | concluídas, perdidas, canceladas
    format: modalidade/f | presenciais, por vídeo, por telefone
  cinema.snack sale:
    rows: vendas/f
    amount: valor/m
    item: produto/m | de pipoca, de nachos, de sorvete, de limonada
  telecom.call:
    rows: chamadas/f
    duration: duração/f
    charge: custo/m
    destination: destino/m | locais, nacionais, internacionais
