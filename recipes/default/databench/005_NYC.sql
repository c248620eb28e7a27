-- train-0085
SELECT count(*) > 0 FROM t WHERE borough = 'BROOKLYN';
-- train-0086
SELECT count(*) > 0 FROM t WHERE descriptor = 'Dog';
-- train-0087
SELECT count(*) > 0 FROM t WHERE month_name = 'April';
-- train-0088
SELECT count(*) > 0 FROM t WHERE agency ILIKE '%special enforcement%';
-- train-0089
SELECT count(*) FROM t WHERE borough = 'QUEENS';
-- train-0090
SELECT count(DISTINCT agency) FROM t;
-- train-0091
SELECT count(*) FROM t WHERE hour = 0;
-- train-0092
SELECT count(DISTINCT descriptor) FROM t;
-- train-0093
SELECT borough FROM t GROUP BY borough ORDER BY count(*) DESC LIMIT 1;
-- train-0094
SELECT month_name FROM t GROUP BY month_name ORDER BY count(*) DESC LIMIT 1;
-- train-0095
SELECT weekday_name FROM t GROUP BY weekday_name ORDER BY count(*) LIMIT 1;
-- train-0096
SELECT agency FROM t GROUP BY agency ORDER BY count(*) LIMIT 1;
-- train-0097
SELECT complaint_type FROM t GROUP BY complaint_type ORDER BY count(*) DESC LIMIT 5;
-- train-0098
SELECT agency FROM t GROUP BY agency ORDER BY count(*) DESC LIMIT 4;
-- train-0099
SELECT descriptor FROM t GROUP BY descriptor ORDER BY count(*), descriptor DESC LIMIT 2;
-- train-0100
SELECT weekday_name FROM t GROUP BY weekday_name ORDER BY count(*) DESC LIMIT 2;
-- train-0101
SELECT hour FROM t GROUP BY hour ORDER BY count(*) DESC LIMIT 4;
-- train-0102
SELECT DISTINCT unique_key FROM t ORDER BY unique_key LIMIT 3;
-- train-0103
SELECT hour FROM t GROUP BY hour ORDER BY count(*) LIMIT 2;
-- train-0104
SELECT unique_key FROM t ORDER BY unique_key DESC LIMIT 6;
-- Was the complaint with the largest key filed in Manhattan?
SELECT borough = 'MANHATTAN' FROM t ORDER BY unique_key DESC LIMIT 1;
-- Is Monday the busiest day for complaints?
SELECT mode(weekday_name) = 'Monday' FROM t;
-- Which 2 agencies deal with the widest variety of complaint types?
SELECT agency FROM t GROUP BY agency ORDER BY count(DISTINCT complaint_type) DESC LIMIT 2;
-- What are the 3 most common kinds of complaint in Queens?
SELECT complaint_type FROM t WHERE borough = 'QUEENS' GROUP BY complaint_type ORDER BY count(*) DESC LIMIT 3;
-- How many complaints does the busiest agency handle?
SELECT count(*) FROM t GROUP BY agency ORDER BY count(*) DESC LIMIT 1;
-- How many characters does the longest descriptor have?
SELECT max(length(descriptor)) FROM t;
-- Is the borough missing for any complaint?
SELECT count(*) > 0 FROM t WHERE borough IS NULL;
-- How many complaints are about noise of any kind?
SELECT count(*) FROM t WHERE complaint_type ILIKE '%noise%';
-- How many complaints were made on a weekend?
SELECT count(*) FROM t WHERE weekday_name IN ('Saturday', 'Sunday');
-- How many agencies handled more than 2 complaints?
SELECT count(*) FROM (SELECT agency FROM t GROUP BY agency HAVING count(*) > 2);
-- Were all heat and hot water complaints handled by HPD?
SELECT bool_and(agency = 'HPD') FROM t WHERE complaint_type = 'HEAT/HOT WATER';
-- How long does it take on average to close a complaint?
NONE: closing time;
