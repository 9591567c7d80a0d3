-- An online auction house, watched by continuous queries. It is the running example of the CQL paper.
--
-- Users register and deregister, sellers open and close auctions, and bidders bid. In the generated data a user
-- registers every 20 seconds and an auction opens every minute, to close half an hour later.

CREATE STREAM Register (user_id INT, name TEXT, state TEXT) TIMESTAMP BY ts
GENERATE 1000 ROWS AS (
  n * 20000 As ts, n As user_id, Concat('user', n) As name,
  Split_Part('CA NY OR TX WA', ' ', 1 + Cast(Floor(Random() * 5) As INT)) As state
);

CREATE STREAM Deregister (user_id INT) TIMESTAMP BY ts
GENERATE 180 ROWS AS (1800000 + n * 100000 As ts, n * 5 As user_id);

CREATE STREAM Open (item_id INT, seller_id INT, start_price DOUBLE) TIMESTAMP BY ts
GENERATE 300 ROWS AS (
  n * 60000 As ts, n As item_id, Floor(Random() * (n * 3 + 1)) As seller_id, 10 + Floor(Random() * 190) As start_price
);

CREATE STREAM Close (item_id INT) TIMESTAMP BY ts
GENERATE 300 ROWS AS (1800000 + n * 60000 As ts, n As item_id);

CREATE STREAM Bid (item_id INT, bidder_id INT, bid_price DOUBLE) TIMESTAMP BY ts
GENERATE 6000 ROWS AS (
  n * 3000 As ts, Greatest(0, n / 20 - Floor(Random() * 30)) As item_id,
  Floor(Random() * (n * 3 / 20 + 1)) As bidder_id, 50 + Floor(Random() * 450) As bid_price
);

-- A filter over a stream is a stream.
CREATE QUERY expensive_auctions AS
Select * From Open Where start_price > 100;

-- An aggregate over a window is a relation. Its output is its changes, which also come when a bid leaves the window.
CREATE QUERY bids_last_hour AS
Select Count(*) As bids From Bid [Range 1 Hour] Where item_id >= 100 And item_id <= 200;

-- Istream turns a relation into a stream: the average, each time that it changes.
CREATE QUERY average_bid AS
Select Istream(Avg(bid_price) As price) From Bid [Range 10 Minutes];

-- This query and the next share their window with the one above.
CREATE QUERY highest_bid AS
Select Istream(Max(bid_price) As price) From Bid [Range 10 Minutes];

-- A join of two windows: the bids that come within five minutes of an auction's opening.
CREATE QUERY early_bids AS
Select Istream(B.item_id, B.bidder_id, B.bid_price)
From Open [Range 5 Minutes] O Join Bid [Range 10 Minutes] B On B.item_id = O.item_id;

-- Who is registered now.
CREATE VIEW Member AS
Select * From Register [Partition By user_id Rows 1] Where user_id Not In (Select user_id From Deregister);

-- Rstream over [Now] looks each element up in a relation as it stands at that instant.
CREATE QUERY california_auctions AS
Select Rstream(O.item_id, M.name, O.start_price)
From Open [Now] O Join Member M On M.user_id = O.seller_id
Where M.state = 'CA' And O.start_price Between 50 And 150;

-- Dstream reports what leaves a relation: here, the auctions that stop being open.
CREATE QUERY closed_auctions AS
Select Dstream(*) From Open Where item_id Not In (Select item_id From Close);

-- An auction closes at its highest bid, or at its start price if no bid is higher.
CREATE VIEW Offer AS
Select item_id, start_price As price From Open
Union All
Select item_id, bid_price As price From Bid;

CREATE QUERY closing_prices AS
Select Rstream(C.item_id, Max(O.price) As price)
From Close [Now] C Join Offer [Range 1 Hour] O On O.item_id = C.item_id
Group By C.item_id;
