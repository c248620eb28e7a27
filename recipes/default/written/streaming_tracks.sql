CREATE TABLE streaming_tracks AS SELECT
  7000 + i * 3 AS TrackId,
  ['Midnight', 'Golden', 'Broken', 'Electric', 'Paper', 'Silent', 'Wild'][1 + (hash(i * 7919 + 42, 42) % 7)::INT] || ' ' || ['Love', 'River', 'Hearts', 'Skyline', 'Summer', 'Echoes', 'Road'][1 + (hash(i * 7919 + 5042, 42) % 7)::INT] AS TrackName,
  ['Luna Vale', 'The Harbors', 'DJ Koro', 'Mina Park', 'Los Faros', 'Otis Gray', 'Nova Kid'][1 + (hash(i * 7919 + 43, 43) % 7)::INT] AS ArtistName,
  ['pop', 'pop', 'rock', 'hip-hop', 'k-pop', 'latin', 'jazz'][1 + (hash(i * 7919 + 44, 44) % 7)::INT] AS Genre,
  ['en', 'en', 'es', 'ko', 'fr'][1 + (hash(i * 7919 + 45, 45) % 5)::INT] AS Lang,
  (hash(i * 7919 + 46, 46) % 2)::INT = 1 AS IsExplicit,
  110000 + (hash(i * 7919 + 47, 47) % 280001)::INT AS DurationMs,
  (hash(i * 7919 + 48, 48) % 101)::INT AS Popularity,
  round(0.1 + (hash(i * 7919 + 49, 49) % 881)::INT / 1000, 3) AS Danceability,
  round(62 + (hash(i * 7919 + 50, 50) % 1281)::INT / 10, 1) AS Tempo,
  DATE '2012-01-01' + (hash(i * 7919 + 51, 51) % 4300)::INT AS ReleaseDate,
  20000 + (hash(i * 7919 + 52, 52) % 89980001)::INT AS Streams
FROM range(120) r(i);

-- Do all of the tracks last less than six minutes?
SELECT bool_and(DurationMs < 360000) FROM t;
-- What are the BPM values of the top 3 most played songs?
SELECT Tempo FROM t ORDER BY Streams DESC LIMIT 3;
-- Who are the artists behind the five newest releases? Repeats are allowed.
SELECT ArtistName FROM t ORDER BY ReleaseDate DESC LIMIT 5;
-- List the names of the four least popular tracks.
SELECT TrackName FROM t ORDER BY Popularity LIMIT 4;
-- Is the most streamed song in the dataset sung in English?
SELECT Lang = 'en' FROM t ORDER BY Streams DESC LIMIT 1;
-- Report the bottom four danceability scores of explicit songs.
SELECT Danceability FROM t WHERE IsExplicit ORDER BY Danceability LIMIT 4;
-- True or false: the average popularity of Korean-language tracks is above fifty.
SELECT avg(Popularity) > 50 FROM t WHERE Lang = 'ko';
-- Identify the genre with the most releases in 2020.
SELECT Genre FROM t WHERE year(ReleaseDate) = 2020 GROUP BY Genre ORDER BY count(*) DESC LIMIT 1;
-- What is the ID of the most danceable track?
SELECT TrackId FROM t ORDER BY Danceability DESC LIMIT 1;
-- Which three genres are the most danceable on average?
SELECT Genre FROM t GROUP BY Genre ORDER BY avg(Danceability) DESC LIMIT 3;
-- Which artists have more than fifteen tracks in the dataset?
SELECT ArtistName FROM t GROUP BY ArtistName HAVING count(*) > 15;
-- Give the release years of the two most popular latin tracks.
SELECT year(ReleaseDate) FROM t WHERE Genre = 'latin' ORDER BY Popularity DESC LIMIT 2;
-- How many song titles contain the word 'love'?
SELECT count(*) FROM t WHERE TrackName ILIKE '%love%';
-- What are the two least frequent languages among pop songs?
SELECT Lang FROM t WHERE Genre = 'pop' GROUP BY Lang ORDER BY count(*) LIMIT 2;
-- How many different artists have a song in Spanish?
SELECT count(DISTINCT ArtistName) FROM t WHERE Lang = 'es';
-- In what year was the earliest track released?
SELECT year(min(ReleaseDate)) FROM t;
-- What are the total stream counts of the three most streamed artists?
SELECT sum(Streams) FROM t GROUP BY ArtistName ORDER BY sum(Streams) DESC LIMIT 3;
-- List the top 3 record labels by total streams.
NONE: record label;
-- What is the title of the slowest track?
SELECT TrackName FROM t ORDER BY Tempo LIMIT 1;
-- Who recorded the longest song that is not explicit?
SELECT ArtistName FROM t WHERE NOT IsExplicit ORDER BY DurationMs DESC LIMIT 1;
-- What is the second most common language in the dataset?
SELECT Lang FROM t GROUP BY Lang ORDER BY count(*) DESC LIMIT 1 OFFSET 1;
-- List the six shortest durations in milliseconds.
SELECT DurationMs FROM t ORDER BY DurationMs LIMIT 6;
-- Which performer has accumulated the fewest plays overall?
SELECT ArtistName FROM t GROUP BY ArtistName ORDER BY sum(Streams) LIMIT 1;
-- What is the average length of a hip-hop track, in seconds?
SELECT avg(DurationMs) / 1000 FROM t WHERE Genre = 'hip-hop';
-- Which album contains the most tracks?
NONE: album;
-- Are there more rock songs than jazz songs?
SELECT count_if(Genre = 'rock') > count_if(Genre = 'jazz') FROM t;
-- Has Otis Gray released any track with explicit lyrics?
SELECT count(*) > 0 FROM t WHERE ArtistName = 'Otis Gray' AND IsExplicit;
-- Mina Park never released an explicit track.
SELECT count(*) = 0 FROM t WHERE ArtistName = 'Mina Park' AND IsExplicit;
-- Every k-pop song is in Korean.
SELECT bool_and(Lang = 'ko') FROM t WHERE Genre = 'k-pop';
-- Are all track names unique?
SELECT count(DISTINCT TrackName) = count(*) FROM t;
-- Who are the 3 artists with the fewest total streams?
SELECT ArtistName FROM t GROUP BY ArtistName ORDER BY sum(Streams) LIMIT 3;
-- List the two most danceable genres on average.
SELECT Genre FROM t GROUP BY Genre ORDER BY avg(Danceability) DESC LIMIT 2;
-- Count tracks with tempo below 100, 100 to 140 and above 140.
SELECT CASE WHEN Tempo < 100 THEN 'below 100' WHEN Tempo <= 140 THEN '100 to 140' ELSE 'above 140' END AS bucket, count(*) AS n FROM t GROUP BY 1 ORDER BY 1;
-- Is the most streamed track a pop song?
SELECT Genre = 'pop' FROM t ORDER BY Streams DESC LIMIT 1;
-- What is the highest popularity?
SELECT max(Popularity) FROM t;
-- How many artist names contain "Kid"?
SELECT count(DISTINCT ArtistName) FROM t WHERE ArtistName ILIKE '%Kid%';
-- Which genre does DJ Koro release most?
SELECT Genre FROM t WHERE ArtistName = 'DJ Koro' GROUP BY Genre ORDER BY count(*) DESC LIMIT 1;
-- How many characters does the shortest track name have?
SELECT min(length(TrackName)) FROM t;
-- Standard deviation of tempo for rock tracks?
SELECT stddev(Tempo) FROM t WHERE Genre = 'rock';
