rows: "{phrase}{noun}"
month_names: [1月, 2月, 3月, 4月, 5月, 6月, 7月, 8月, 9月, 10月, 11月, 12月]
countries: {Spain: 西班牙, Japan: 日本, Brazil: 巴西, Canada: 加拿大, Italy: 意大利, Poland: 波兰, Mexico: 墨西哥, Norway: 挪威,
  Kenya: 肯尼亚, India: 印度, Germany: 德国, Australia: 澳大利亚}
periods:
  last month: 上个月
  this month: "[本月|这个月]"
  last quarter: 上个季度
  last year: 去年
  ytd: "[今年以来|年初至今]"
  "last {day_count} days": "[最近|过去]{day_count}天"
  "{year}": "{year}年"
  "{year}-{month_number}": "{year}年{month}"
questions:
  count: "[|{when}]{rows}[一共有多少|有多少|的数量是多少]？"
  sum: "[[|{when}]{rows}的总{amount}是多少？|请计算[|{when}]{rows}的{amount}合计。]"
  average: "{rows}的平均{amount}是多少？"
  count above: "{rows}中，{amount}[超过|大于]{threshold}的有多少？"
  count by: "[按{dim}统计[|{when}]{rows}的数量。|每个{dim}各有多少{rows}？]"
  sum by: 按{dim}[统计|汇总][|{when}]{rows}的总{amount}。
  most: "[|{when}]哪个{dim}的{rows}最多？"
  monthly count: "[按月统计{rows}的数量。|{when}每个月有多少{rows}？]"
terms:
  webshop.purchase:
    rows: 订单
    amount: 金额
    status: 状态 | 已确认的, 已取消的, 已退货的
    payment_method: 支付方式 | 刷卡支付的, 用代金券支付的, 通过银行转账支付的
    shopper.country: 国家 | _客户的
  hotels.booking:
    rows: 预订
    total_price: 金额
    status: 状态 | 已确认的, 已取消的, 暂定的
    room_type: 房型 | 单人间, 双人间, 家庭房
    guest.home_country: 国家 | _客人的
  parcels.parcel:
    rows: 包裹
    weight: 重量
    postage: 邮费
    contents: 物品类别 | 服装类, 电子产品类, 文件类, 玩具类
  insurance.claim:
    rows: 理赔申请
    claimed_amount: 金额
    cause: 出险原因 | 盗窃类, 火灾类, 洪水类, 碰撞类
    decision: 审核结果 | 已批准的, 被拒绝的, 待处理的
  charity.donation:
    rows: 捐款
    amount: 金额
    frequency: 捐款频率 | 一次性, 定期
    method: 支付方式 | 刷卡, 现金, 银行转账
    donor.country: 国家 | 来自_的
  banking.transaction:
    rows: 交易
    amount: 金额
    type: 交易类型 | 存款, 取款, 转账
  personnel.expense claim:
    rows: 报销单
    amount: 金额
    category: 类别 | 餐饮, 住宿, 交通, 设备
    status: 状态 | 已批准的, 被驳回的, 待审批的
  procurement.requisition item:
    rows: 采购明细
    line_total: 金额
    commodity: 品类 | 软件类, 家具类, 文具类, 咨询类
  bike_share.ride:
    rows: 骑行
    fare: 费用
    duration: 时长
    bike_type: 车型 | 普通自行车, 电动自行车, 载货自行车
  telecom.call:
    rows: 通话
    duration: 时长
    charge: 费用
    destination: 通话类型 | 本地, 国内, 国际
