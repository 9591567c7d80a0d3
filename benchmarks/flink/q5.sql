-- A window's Top-N knows only ROW_NUMBER, which would drop ties, so the counts are joined with their maximum.
WITH Counts AS (
  SELECT auction, COUNT(*) AS bids, window_start, window_end, window_time
  FROM TABLE(HOP(TABLE Bid, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '10' SECOND))
  GROUP BY auction, window_start, window_end, window_time
)
SELECT C.window_end, C.auction, C.bids
FROM Counts C
JOIN (SELECT MAX(bids) AS bids, window_start, window_end FROM Counts GROUP BY window_start, window_end) M
  ON C.window_start = M.window_start AND C.window_end = M.window_end AND C.bids = M.bids;
