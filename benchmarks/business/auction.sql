-- An auction house. Prefixed PascalCase names, foreign keys, a composite key, and two paths from a lot to a party.

-- Pseudo-random values come from MD5, which gives the same rows in every DuckDB version.
CREATE TEMP MACRO draw_unit(seed, salt) AS ('0x' || md5(salt || ':' || seed)[:8])::BIGINT / 4294967296;
CREATE TEMP MACRO draw_int(seed, salt, low, high) AS (low + floor(draw_unit(seed, salt) * (high - low + 1)))::INTEGER;
-- An integer from 1 to high; small values are more frequent.
CREATE TEMP MACRO draw_skewed(seed, salt, high) AS
    (1 + floor(high * draw_unit(seed, salt) * (0.35 + 0.65 * draw_unit(seed, salt || '+'))))::INTEGER;
CREATE TEMP MACRO draw_item(seed, salt, items) AS
    list_extract(items, (1 + floor(len(items) * draw_unit(seed, salt) * (0.5 + 0.5 * draw_unit(seed, salt))))::INTEGER);
-- The date of row seed out of row_count: ascending from 2024-06-01 to 2026-11-18, with growing volume.
CREATE TEMP MACRO draw_date(seed, salt, row_count) AS
    DATE '2024-06-01' + floor(901 * (seed - draw_unit(seed, salt)) / row_count * (1.25 - 0.25 * seed / row_count))::INTEGER;
CREATE TEMP MACRO draw_timestamp(seed, salt, row_count) AS
    draw_date(seed, salt, row_count) + to_seconds(draw_int(seed, salt || ' time', 6 * 3600, 20 * 3600));

CREATE TABLE tblParty (PartyID INTEGER PRIMARY KEY, PartyName VARCHAR, Country VARCHAR, PartyType VARCHAR, RegisteredOn DATE);
INSERT INTO tblParty
SELECT i,
    ['Abbott', 'Bellamy', 'Chow', 'Delacroix', 'Esposito', 'Fairfax', 'Goldberg', 'Huang', 'Ingram', 'Joubert', 'Kessler', 'Lombard', 'Mercer'][1 + (i - 1) % 13]
        || ' ' || ['Hale', 'Wren', 'Stroud', 'Pike', 'Vane', 'Thorne', 'Locke', 'Finch', 'Rowe', 'Sayer'][1 + (i - 1) % 10],
    draw_item(i, 'country', ['United Kingdom', 'United States', 'France', 'Switzerland', 'China', 'Italy', 'Japan']),
    draw_item(i, 'party type', ['collector', 'dealer', 'estate', 'museum']), DATE '2018-01-01' + draw_int(i, 'registered', 0, 2300)
FROM range(1, 131) r(i);

CREATE TABLE tblDept (DeptID INTEGER PRIMARY KEY, DeptName VARCHAR);
INSERT INTO tblDept VALUES (1, 'Paintings'), (2, 'Jewellery'), (3, 'Ceramics'), (4, 'Furniture'), (5, 'Clocks'), (6, 'Maps');

CREATE TABLE tblSpecialist (
    SpecID INTEGER PRIMARY KEY, SpecName VARCHAR, DeptID INTEGER REFERENCES tblDept (DeptID), ReportsToID INTEGER, HiredOn DATE
);
INSERT INTO tblSpecialist VALUES
    (1, 'Imogen Tate', 1, NULL, '2009-03-02'), (2, 'Rupert Ames', 2, 1, '2012-09-17'), (3, 'Mei Lowell', 3, 1, '2014-01-06'),
    (4, 'Caspar Reid', 1, 1, '2016-05-23'), (5, 'Nadia Frost', 2, 2, '2018-10-01'), (6, 'Theo Banks', 4, 3, '2019-02-11'),
    (7, 'Saskia Noble', 5, 2, '2020-07-13'), (8, 'Omar Leigh', 1, 4, '2021-04-19'), (9, 'Flora Dunn', 6, 3, '2022-11-07'),
    (10, 'Jasper Cole', 2, 2, '2023-06-05'), (11, 'Anouk Bell', 3, 3, '2025-09-01'), (12, 'Felix Marsh', 1, 4, '2026-08-17');

CREATE TABLE tblSaleroom (RoomID INTEGER PRIMARY KEY, City VARCHAR, Seats INTEGER);
INSERT INTO tblSaleroom VALUES (1, 'London', 220), (2, 'Edinburgh', 120), (3, 'Bath', 85), (4, 'York', 60);

CREATE TABLE tblSale (
    SaleID INTEGER PRIMARY KEY, SaleTitle VARCHAR, RoomID INTEGER REFERENCES tblSaleroom (RoomID), SaleDate DATE, Auctioneer VARCHAR
);
INSERT INTO tblSale
SELECT i,
    ['Alderley', 'Brockhurst', 'Carlyon', 'Denholm', 'Eastnor', 'Farleigh', 'Garrick', 'Hatherop', 'Ickworth', 'Kelmarsh', 'Lydiard', 'Melbury'][1 + (i - 1) % 12]
        || ' ' || ['Collection', 'Bequest', 'Cabinet', 'Treasures', 'Heirlooms', 'Interiors'][1 + (i - 1) // 12],
    draw_item(i, 'room', [1, 2, 3, 4]), draw_date(i, 'sale', 72), draw_item(i, 'auctioneer', ['Hugh Carver', 'Beatrice Lyle', 'Anil Shaw'])
FROM range(1, 73) r(i);

CREATE TABLE tblMaker (MakerID INTEGER PRIMARY KEY, MakerName VARCHAR, Nationality VARCHAR, BornYr INTEGER);
INSERT INTO tblMaker
SELECT i,
    ['Aurel', 'Berthe', 'Cornelis', 'Delphine', 'Emeric', 'Fenna', 'Gustav', 'Honor'][1 + (i - 1) % 8]
        || ' ' || ['Maes', 'Rocher', 'Tansley', 'Orsini', 'Weil'][1 + (i - 1) % 5],
    CASE WHEN i % 9 <> 4 THEN draw_item(i, 'nationality', ['British', 'French', 'Dutch', 'Italian', 'Austrian']) END,
    draw_int(i, 'born', 1690, 1950)
FROM range(1, 41) r(i);

CREATE TABLE tblLot (
    SaleID INTEGER REFERENCES tblSale (SaleID), LotNo INTEGER, DeptID INTEGER REFERENCES tblDept (DeptID),
    MakerID INTEGER REFERENCES tblMaker (MakerID), ConsignorID INTEGER REFERENCES tblParty (PartyID),
    BuyerID INTEGER REFERENCES tblParty (PartyID), EstLow INTEGER, EstHigh INTEGER, HammerPx INTEGER, LotStat VARCHAR,
    PRIMARY KEY (SaleID, LotNo)
);
COMMENT ON COLUMN tblLot.LotStat IS 'S = sold, BI = bought in, W = withdrawn';
COMMENT ON COLUMN tblLot.HammerPx IS 'In pounds; NULL unless sold';
INSERT INTO tblLot
SELECT sale, lot, draw_item(seed, 'department', [1, 2, 3, 4, 5, 6]),
    CASE WHEN draw_unit(seed, 'attributed') < 0.8 THEN draw_skewed(seed, 'maker', 37) END, 2 * draw_skewed(seed, 'consignor', 63),
    CASE WHEN status = 'S' THEN 1 + (2 * draw_skewed(seed, 'consignor', 63) + draw_skewed(seed, 'buyer', 90)) % 121 END,
    estimate, estimate * 3 // 2, CASE WHEN status = 'S' THEN 10 * (estimate * (80 + draw_skewed(seed, 'hammer', 190)) // 1000) END, status
FROM (
    SELECT sale, lot, sale * 100 + lot AS seed,
        200 + 100 * (draw_skewed(seed, 'estimate', 40) * draw_skewed(seed, 'rarity', 14)) AS estimate,
        draw_item(seed, 'status', ['S', 'S', 'S', 'S', 'S', 'S', 'BI', 'BI', 'W']) AS status
    FROM range(1, 73) s(sale), range(1, 29) l(lot) WHERE lot <= draw_int(sale, 'lots', 9, 28)
) ORDER BY seed;

CREATE TABLE tblBid (
    BidID INTEGER PRIMARY KEY, SaleID INTEGER, LotNo INTEGER, BidderID INTEGER REFERENCES tblParty (PartyID), PlacedAt TIMESTAMP,
    BidAmt INTEGER, BidSrc VARCHAR, FOREIGN KEY (SaleID, LotNo) REFERENCES tblLot (SaleID, LotNo)
);
INSERT INTO tblBid
SELECT row_number() OVER (ORDER BY seed), SaleID, LotNo,
    CASE WHEN step = 0 AND LotStat = 'S' THEN BuyerID ELSE draw_skewed(seed, 'bidder', 124) END,
    SaleDate - (step * 3)::INTEGER - CASE WHEN step = 0 THEN 0 ELSE draw_int(seed, 'day', 0, 2) END
        + to_seconds(draw_int(seed, 'time', 9 * 3600, 19 * 3600)),
    coalesce(HammerPx, EstLow * 7 // 10) * (10 - step) // 10, draw_item(seed, 'source', ['online', 'phone', 'desk', 'agent'])
FROM (
    SELECT *, SaleID * 1000 + LotNo * 10 + step AS seed FROM tblLot JOIN tblSale USING (SaleID), range(6) b(step)
    WHERE LotStat <> 'W' AND step < draw_skewed(SaleID * 100 + LotNo, 'bids', 6) - (LotStat = 'BI')::INTEGER
) ORDER BY seed;

CREATE TABLE tblValuation (
    ValID INTEGER PRIMARY KEY, SpecID INTEGER REFERENCES tblSpecialist (SpecID), PartyID INTEGER REFERENCES tblParty (PartyID),
    ValDate DATE, Purpose VARCHAR, FeeAmt DECIMAL(8, 2)
);
INSERT INTO tblValuation
SELECT i, CASE WHEN i % 19 <> 0 THEN draw_skewed(i, 'specialist', 10) END, draw_skewed(i, 'valued party', 130),
    draw_date(i, 'valuation', 560), CASE WHEN i % 13 <> 5 THEN draw_item(i, 'purpose', ['insurance', 'probate', 'divorce', 'donation']) END,
    75 + draw_skewed(i, 'fee', 3600) * 0.25
FROM range(1, 561) r(i);

CREATE TABLE tblPromoSpend (SpendID INTEGER PRIMARY KEY, SaleID INTEGER REFERENCES tblSale (SaleID), Medium VARCHAR, CostPence INTEGER);
INSERT INTO tblPromoSpend
SELECT i, draw_int(i, 'promoted sale', 1, 72), draw_item(i, 'medium', ['catalogue', 'press', 'social', 'reception']),
    12000 + draw_skewed(i, 'cost', 480000)
FROM range(1, 231) r(i);
