-- train-0045
SELECT avg("What is your age? 👶🏻👵🏻") > 30 FROM t;
-- train-0046
SELECT count_if("What is your civil status? 💍" = 'Single') > count_if("What is your civil status? 💍" = 'Married') FROM t;
-- train-0047
SELECT count_if("What's your height? in cm 📏" > 170) > count(*) / 2 FROM t;
-- train-0048
SELECT mode("What is your hair color? 👩🦰👱🏽") = 'Black' FROM t;
-- train-0049
SELECT count(DISTINCT "What's your nationality?") FROM t;
-- train-0050
SELECT avg("Gross annual salary (in euros) 💸") FROM t;
-- train-0051
SELECT count(*) FROM t WHERE "How often do you wear glasses? 👓" = 'Constantly';
-- train-0052
SELECT median("What is your age? 👶🏻👵🏻") FROM t;
-- train-0053
SELECT "What is the maximum level of studies you have achieved? 🎓" FROM t GROUP BY "What is the maximum level of studies you have achieved? 🎓" ORDER BY count(*) DESC LIMIT 1;
-- train-0054
SELECT "What is your body complexity? 🏋️" FROM t GROUP BY "What is your body complexity? 🏋️" ORDER BY count(*) LIMIT 1;
-- train-0055
SELECT "What is your eye color? 👁️" FROM t GROUP BY "What is your eye color? 👁️" ORDER BY count(*) DESC LIMIT 1;
-- train-0056
SELECT "What's your sexual orientation?" FROM t GROUP BY "What's your sexual orientation?" ORDER BY count(*) DESC LIMIT 1;
-- train-0057
SELECT x FROM (SELECT unnest("What area of knowledge is closer to you?") AS x FROM t) GROUP BY x ORDER BY count(*) DESC LIMIT 3;
-- train-0058
SELECT "How long is your hair? 💇🏻♀️💇🏽♂️" FROM t GROUP BY "How long is your hair? 💇🏻♀️💇🏽♂️" ORDER BY count(*) LIMIT 3;
-- train-0059
SELECT "What is your civil status? 💍" FROM t GROUP BY "What is your civil status? 💍" ORDER BY count(*) DESC LIMIT 5;
-- train-0060
SELECT "What is your hair color? 👩🦰👱🏽" FROM t GROUP BY "What is your hair color? 👩🦰👱🏽" ORDER BY count(*) LIMIT 4;
-- train-0061
SELECT "Gross annual salary (in euros) 💸" FROM t ORDER BY "Gross annual salary (in euros) 💸" DESC LIMIT 4;
-- train-0062
SELECT "Happiness scale" FROM t ORDER BY "Happiness scale" LIMIT 3;
-- train-0063
SELECT "What is your age? 👶🏻👵🏻" FROM t ORDER BY "What is your age? 👶🏻👵🏻" DESC LIMIT 5;
-- train-0064
SELECT "What is your skin tone?" FROM t GROUP BY "What is your skin tone?" ORDER BY count(*) LIMIT 6;
-- Does the best-paid respondent have kids?
SELECT "Do you have children? 🍼" = 'Yes' FROM t ORDER BY "Gross annual salary (in euros) 💸" DESC LIMIT 1;
-- Is green the most common eye color among blonde respondents?
SELECT mode("What is your eye color? 👁️") = 'Green' FROM t WHERE "What is your hair color? 👩🦰👱🏽" = 'Blonde';
-- Which 2 education levels have the highest average income?
SELECT "What is the maximum level of studies you have achieved? 🎓" FROM t GROUP BY "What is the maximum level of studies you have achieved? 🎓" ORDER BY avg("Gross annual salary (in euros) 💸") DESC LIMIT 2;
-- Which marital status is the happiest on average?
SELECT "What is your civil status? 💍" FROM t GROUP BY "What is your civil status? 💍" ORDER BY avg("Happiness scale") DESC LIMIT 1;
-- List the heights of the 4 heaviest married respondents.
SELECT "What's your height? in cm 📏" FROM t WHERE "What is your civil status? 💍" = 'Married' ORDER BY "What's your weight? in Kg ⚖️" DESC LIMIT 4;
-- What are the counts of the 3 most frequent body types?
SELECT count(*) FROM t GROUP BY "What is your body complexity? 🏋️" ORDER BY count(*) DESC LIMIT 3;
-- How many respondents include Business among their areas of knowledge?
SELECT count(*) FROM t WHERE list_contains("What area of knowledge is closer to you?", 'Business');
-- What is the largest number of knowledge areas picked by one person?
SELECT max(len("What area of knowledge is closer to you?")) FROM t;
-- How many people did not state their nationality?
SELECT count(*) FROM t WHERE "What's your nationality?" IS NULL;
-- Have more people met a partner through friends than at work?
SELECT count_if("Where have you met your sexual partners? (Through Friends)") > count_if("Where have you met your sexual partners? (Through Work or as Co-Workers)") FROM t;
-- Have most single respondents tried a dating app?
SELECT count_if("Have you ever use an oline dating app?" = 'Yes') > count(*) / 2 FROM t WHERE "What is your civil status? 💍" = 'Single';
-- What is the most common zodiac sign?
NONE: zodiac sign;
