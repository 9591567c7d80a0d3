-- A window's Top-N knows only ROW_NUMBER, which would drop ties, so the bids are joined with their maximum.
WITH Bids AS (SELECT * FROM TABLE(TUMBLE(TABLE Bid, DESCRIPTOR(ts), INTERVAL '10' SECOND)))
SELECT B.window_end, B.auction, B.price, B.bidder, B.date_time, B.extra
FROM Bids B
JOIN (SELECT MAX(price) AS price, window_start, window_end FROM Bids GROUP BY window_start, window_end) M
  ON B.window_start = M.window_start AND B.window_end = M.window_end AND B.price = M.price;
