-- NEXMark, the usual benchmark for stream processors: 23 queries over the people, auctions and bids of an auction site.
--
-- Every 200 ms the generators make a person, three auctions and 46 bids. Most of the selling and bidding falls on a
-- few hot people and auctions. Prices are in cents.

CREATE STREAM Person (
  id INT, name TEXT, email_address TEXT, credit_card TEXT, city TEXT, state TEXT, date_time TIMESTAMP, extra TEXT
) TIMESTAMP BY date_time
GENERATE 200 ROWS AS (
  1000 + n As id,
  Concat('person', n) As name,
  Concat('person', n, '@mail.example') As email_address,
  Concat('0000 0000 0000 ', 1000 + n) As credit_card,
  Split_Part('Phoenix,Los Angeles,Boise,Portland,Seattle,Cheyenne', ',', 1 + n % 6) As city,
  Split_Part('AZ,CA,ID,OR,WA,WY', ',', 1 + n % 6) As state,
  1735732800000 + n * 200 As date_time,
  'new member' As extra
);

CREATE STREAM Auction (
  id INT, item_name TEXT, description TEXT, initial_bid INT, reserve INT,
  date_time TIMESTAMP, expires TIMESTAMP, seller INT, category INT, extra TEXT
) TIMESTAMP BY date_time
GENERATE 600 ROWS AS (
  1000 + n As id,
  Concat('item', n) As item_name,
  'as good as new' As description,
  100 + Floor(Random() * 900) As initial_bid,
  1000 + Floor(Random() * 9000) As reserve,
  1735732800000 + n * 200 / 3 As date_time,
  1735732800001 + n * 200 / 3 + Cast(Floor(Random() * 13000) As INT) As expires,
  1000 + If(Random() < 0.75, n / 30 * 10, Floor(Random() * (n / 3 + 10))) As seller,
  10 + Floor(Random() * 5) As category,
  'free delivery' As extra
);

CREATE STREAM Bid (
  auction INT, bidder INT, price INT, channel TEXT, url TEXT, date_time TIMESTAMP, extra TEXT
) TIMESTAMP BY date_time
GENERATE 9200 ROWS AS (
  1000 + If(Random() < 0.5, n * 3 / 4600 * 100, Abs(n * 3 / 46 + 10 - Floor(Random() * 110))) As auction,
  1001 + If(Random() < 0.75, n / 460 * 10, Floor(Random() * (n / 46 + 10))) As bidder,
  Round(100 * Power(10, 6 * Random())) As price,
  Split_Part('Apple Google Facebook Baidu mail radio print', ' ', 1 + n % 7) As channel,
  Concat('https://shop.example/a', n % 9, '/b', n % 11, '/c', n % 13, '/item.htm?query=1',
         If(n % 3 = 0, Concat('&channel_id=', n % 7), '')) As url,
  1735732800000 + n * 200 / 46 As date_time,
  Left('accept no counteroffer', n % 23) As extra
);

CREATE TABLE SideInput (id INT PRIMARY KEY, value TEXT)
GENERATE 10000 ROWS AS (n As id, Concat('value', n) As value);

-- Pass through.
CREATE QUERY q0 AS
Select auction, bidder, price, date_time, extra From Bid;

-- Currency conversion.
CREATE QUERY q1 AS
Select auction, bidder, 0.908 * price As price, date_time, extra From Bid;

-- Selection: the bids on certain auctions.
CREATE QUERY q2 AS
Select auction, price From Bid Where Mod(auction, 123) = 0;

-- Local item suggestion: who sells in one category in three states.
CREATE QUERY q3 AS
Select P.name, P.city, P.state, A.id
From Auction A Join Person P On A.seller = P.id
Where A.category = 10 And P.state In ('OR', 'ID', 'CA');

-- Each auction's highest bid, of those that came while it was open.
CREATE VIEW Sale AS
Select A.id, A.category, A.seller, A.expires, Max(B.price) As price
From Auction A Join Bid B On A.id = B.auction And B.date_time Between A.date_time And A.expires
Group By A.id, A.category, A.seller, A.expires;

-- Average price for a category.
CREATE QUERY q4 AS
Select category, Avg(price) As price From Sale Group By category;

-- Hot items: every two seconds, the auctions with the most bids in the last ten.
CREATE QUERY q5 AS
Select Rstream(auction, bids)
From (
  Select auction, Count(*) As bids, Rank() Over (Order By Count(*) Desc) As place
  From Bid [Range 10 Seconds Slide 2 Seconds]
  Group By auction
)
Where place = 1;

-- Average selling price by seller, over the ten auctions of each that close last.
CREATE QUERY q6 AS
Select seller, Avg(price) As price
From (Select *, Row_Number() Over (Partition By seller Order By expires Desc, id Desc) As recency From Sale)
Where recency <= 10
Group By seller;

-- Highest bid of each ten seconds.
CREATE QUERY q7 AS
Select Rstream(auction, price, bidder, date_time, extra)
From (Select *, Rank() Over (Order By price Desc) As place From Bid [Range 10 Seconds Slide 10 Seconds])
Where place = 1;

-- Monitor new users: those who joined and opened an auction in the same ten seconds.
CREATE QUERY q8 AS
Select Rstream(id, name)
From Person [Range 10 Seconds Slide 10 Seconds]
Join (Select Distinct seller From Auction [Range 10 Seconds Slide 10 Seconds]) On seller = id;

-- Winning bids: the earliest of each auction's highest.
CREATE QUERY q9 AS
Select id, item_name, description, initial_bid, reserve, date_time, expires, seller, category, extra,
       bidder, price, bid_date_time, bid_extra
From (
  Select A.*, B.bidder, B.price, B.date_time As bid_date_time, B.extra As bid_extra,
         Row_Number() Over (Partition By A.id Order By B.price Desc, B.date_time) As place
  From Auction A Join Bid B On A.id = B.auction And B.date_time Between A.date_time And A.expires
)
Where place = 1;

-- Log to file system: each bid with the day and minute that it is to be filed under.
CREATE QUERY q10 AS
Select auction, bidder, price, date_time, extra,
       Date_Format(date_time, 'yyyy-MM-dd') As day, Date_Format(date_time, 'HH:mm') As minute
From Bid;

-- User sessions: how many bids a user made in each. A session's bids all leave the window when it ends.
CREATE QUERY q11 AS
Select Rstream(bidder, Count(*) As bids, Min(date_time) As first_bid, Max(date_time) As last_bid)
From (Select Dstream(bidder, date_time) From Bid [Partition By bidder Session 10 Seconds]) [Now]
Group By bidder;

-- Bids of each user in each ten seconds. Without Bid's TIMESTAMP BY, live bids are counted by processing time.
CREATE QUERY q12 AS
Select Rstream(bidder, Count(*) As bids) From Bid [Range 10 Seconds Slide 10 Seconds] Group By bidder;

-- Bounded side input join.
CREATE QUERY q13 AS
Select Rstream(B.auction, B.bidder, B.price, B.date_time, S.value)
From Bid [Now] B Join SideInput S On Mod(B.auction, 10000) = S.id;

-- Calculation: a costlier projection and filter.
CREATE QUERY q14 AS
Select auction, bidder, 0.908 * price As price,
       Case When Hour(date_time) Between 8 And 18 Then 'dayTime'
            When Hour(date_time) <= 6 Or Hour(date_time) >= 20 Then 'nightTime'
            Else 'otherTime' End As time_of_day,
       date_time, extra, Length(extra) - Length(Replace(extra, 'c', '')) As c_count
From Bid
Where 0.908 * price > 1000000 And 0.908 * price < 50000000;

-- The three reports count bids in three bands of price.
CREATE VIEW BandedBid AS
Select *, Date_Format(date_time, 'yyyy-MM-dd') As day,
       price < 10000 As low, price >= 10000 And price < 1000000 As middle, price >= 1000000 As high
From Bid;

-- Bidding statistics report.
CREATE QUERY q15 AS
Select day,
       Count(*) As bids,
       Count(*) Filter (Where low) As low_bids,
       Count(*) Filter (Where middle) As middle_bids,
       Count(*) Filter (Where high) As high_bids,
       Count(Distinct bidder) As bidders,
       Count(Distinct bidder) Filter (Where low) As low_bidders,
       Count(Distinct bidder) Filter (Where middle) As middle_bidders,
       Count(Distinct bidder) Filter (Where high) As high_bidders,
       Count(Distinct auction) As auctions,
       Count(Distinct auction) Filter (Where low) As low_auctions,
       Count(Distinct auction) Filter (Where middle) As middle_auctions,
       Count(Distinct auction) Filter (Where high) As high_auctions
From BandedBid
Group By day;

-- Channel statistics report.
CREATE QUERY q16 AS
Select channel, day, Max(Date_Format(date_time, 'HH:mm')) As minute,
       Count(*) As bids,
       Count(*) Filter (Where low) As low_bids,
       Count(*) Filter (Where middle) As middle_bids,
       Count(*) Filter (Where high) As high_bids,
       Count(Distinct bidder) As bidders,
       Count(Distinct bidder) Filter (Where low) As low_bidders,
       Count(Distinct bidder) Filter (Where middle) As middle_bidders,
       Count(Distinct bidder) Filter (Where high) As high_bidders,
       Count(Distinct auction) As auctions,
       Count(Distinct auction) Filter (Where low) As low_auctions,
       Count(Distinct auction) Filter (Where middle) As middle_auctions,
       Count(Distinct auction) Filter (Where high) As high_auctions
From BandedBid
Group By channel, day;

-- Auction statistics report.
CREATE QUERY q17 AS
Select auction, day,
       Count(*) As bids,
       Count(*) Filter (Where low) As low_bids,
       Count(*) Filter (Where middle) As middle_bids,
       Count(*) Filter (Where high) As high_bids,
       Min(price) As min_price, Max(price) As max_price, Avg(price) As avg_price, Sum(price) As sum_price
From BandedBid
Group By auction, day;

-- Find last bid, of each bidder on each auction.
CREATE QUERY q18 AS
Select * From Bid [Partition By bidder, auction Rows 1];

-- The ten highest bids of each auction.
CREATE QUERY q19 AS
Select *
From (Select *, Row_Number() Over (Partition By auction Order By price Desc, date_time) As place From Bid)
Where place <= 10;

-- Expand bid with auction, in one category.
CREATE QUERY q20 AS
Select B.*, A.item_name, A.description, A.initial_bid, A.reserve, A.date_time As auction_date_time, A.expires,
       A.seller, A.category, A.extra As auction_extra
From Bid B Join Auction A On B.auction = A.id
Where A.category = 10;

-- Add channel id, from the channel's name or else from the URL.
CREATE QUERY q21 AS
Select *
From (
  Select auction, bidder, price, channel,
         Case Lower(channel) When 'apple' Then '0' When 'google' Then '1' When 'facebook' Then '2' When 'baidu' Then '3'
              Else Regexp_Extract(url, '(&|^)channel_id=([^&]*)', 2) End As channel_id
  From Bid
)
Where channel_id Is Not Null;

-- Get URL directories.
CREATE QUERY q22 AS
Select auction, bidder, price, channel,
       Split_Part(url, '/', 4) As dir1, Split_Part(url, '/', 5) As dir2, Split_Part(url, '/', 6) As dir3
From Bid;
