CREATE TABLE store_sales_zh AS SELECT
  'D' || (60000 + i) AS "订单号",
  DATE '2022-01-01' + (hash(i, 280) % 999983 % 1461)::INT AS "日期",
  ['北京', '上海', '深圳', '成都', '杭州'][1 + (hash(i, 285) % 999983 % 5)::INT] AS "城市",
  ['绿茶', '咖啡', '牛奶', '面包', '蛋糕', '果汁'][1 + (hash(i, 286) % 999983 % 6)::INT] AS "商品名称",
  (1 + (hash(i, 281) % 999983 % 30)::INT) AS "数量",
  (5 + (hash(i, 282) % 999983 % 76)::INT) AS "单价",
  ['微信', '支付宝', '现金', '银行卡'][1 + (hash(i, 287) % 999983 % 4)::INT] AS "支付方式",
  ['是', '否'][1 + (hash(i, 288) % 999983 % 2)::INT] AS "是否会员",
  ['已完成', '已完成', '已完成', '已退款', '待发货'][1 + (hash(i, 289) % 999983 % 5)::INT] AS "状态",
  CASE WHEN (hash(i, 283) % 999983 % 10)::INT > 0 THEN (1 + (hash(i, 284) % 999983 % 5)::INT) END AS "评分"
FROM range(200) r(i);

-- 各城市的销售额
SELECT "城市", sum("数量" * "单价") AS "销售额" FROM t GROUP BY "城市" ORDER BY "城市";
-- 2024年第三季度有多少订单？
SELECT count(*) FROM t WHERE year("日期") = 2024 AND quarter("日期") = 3;
-- 销量最高的三种商品
SELECT "商品名称" FROM t GROUP BY "商品名称" ORDER BY sum("数量") DESC LIMIT 3;
-- 会员订单占比是多少
SELECT 100 * count_if("是否会员" = '是') / count(*) FROM t;
-- Quel est le prix moyen du café ?
SELECT avg("单价") FROM t WHERE "商品名称" = '咖啡';
-- total sales in shanghai
SELECT sum("数量" * "单价") FROM t WHERE "城市" = '上海';
-- orders by payment method
SELECT "支付方式", count(*) FROM t GROUP BY "支付方式" ORDER BY "支付方式";
-- how many were refunded
SELECT count(*) FROM t WHERE "状态" = '已退款';
-- is wechat used more than alipay
SELECT count_if("支付方式" = '微信') > count_if("支付方式" = '支付宝') FROM t;
-- worst rated product on average
SELECT "商品名称" FROM t GROUP BY "商品名称" ORDER BY avg("评分") LIMIT 1;
-- units of green tea sold last year
SELECT sum("数量") FROM t WHERE "商品名称" = '绿茶' AND year("日期") = year(current_date) - 1;
-- show cash orders in beijing
SELECT * FROM t WHERE "支付方式" = '现金' AND "城市" = '北京';
-- sales by year
SELECT year("日期"), sum("数量" * "单价") AS sales FROM t GROUP BY 1 ORDER BY 1;
-- city with the fewest orders
SELECT "城市" FROM t GROUP BY "城市" ORDER BY count(*) LIMIT 1;
-- avg quantity members vs non members
SELECT "是否会员", avg("数量") FROM t GROUP BY "是否会员" ORDER BY "是否会员";
-- What was bought in the latest order?
SELECT "商品名称" FROM t ORDER BY "日期" DESC LIMIT 1;
-- difference in units between chengdu and hangzhou
SELECT sum("数量") FILTER ("城市" = '成都') - sum("数量") FILTER ("城市" = '杭州') FROM t;
-- number of orders worth more than 1000
SELECT count(*) FROM t WHERE "数量" * "单价" > 1000;
-- any 1 star ratings for cake
SELECT count(*) > 0 FROM t WHERE "评分" = 1 AND "商品名称" = '蛋糕';
-- quantiy by city and product
SELECT "城市", "商品名称", sum("数量") FROM t GROUP BY "城市", "商品名称" ORDER BY "城市", "商品名称";
-- products that sold over 500 units
SELECT "商品名称" FROM t GROUP BY "商品名称" HAVING sum("数量") > 500;
-- highest unit price in december
SELECT max("单价") FROM t WHERE month("日期") = 12;
-- 顾客的平均年龄是多少？
NONE: age;
-- profit margin on bread
NONE: profit margin;
-- 今天天气怎么样
NONE: weather;
-- Which city's sales grew the most in 2024?
SELECT "城市" FROM t GROUP BY "城市" ORDER BY sum("数量" * "单价") FILTER (year("日期") = 2024) - sum("数量" * "单价") FILTER (year("日期") = 2023) DESC LIMIT 1;
-- By what percent did units sold change in 2023?
SELECT 100 * (sum("数量") FILTER (year("日期") = 2023) - sum("数量") FILTER (year("日期") = 2022)) / sum("数量") FILTER (year("日期") = 2022) FROM t;
-- refund rate for each product
SELECT "商品名称", count_if("状态" = '已退款') / count(*) FROM t GROUP BY "商品名称" ORDER BY "商品名称";
-- What is the revenue in Shanghai?
SELECT sum("数量" * "单价") FROM t WHERE "城市" = '上海';
-- How many cakes were sold?
SELECT sum("数量") FROM t WHERE "商品名称" = '蛋糕';
-- Sales in the second quarter of 2025
SELECT sum("数量" * "单价") FROM t WHERE "日期" BETWEEN '2025-04-01' AND '2025-06-30';
-- Which sold more units, coffee or milk?
SELECT "商品名称" FROM t WHERE "商品名称" IN ('咖啡', '牛奶') GROUP BY "商品名称" ORDER BY sum("数量") DESC LIMIT 1;
-- member orders by payment method
SELECT "支付方式", count(*) FROM t WHERE "是否会员" = '是' GROUP BY "支付方式" ORDER BY "支付方式";
-- Change the price of bread to 12
NONE: changes data;
