SELECT P.window_end, P.id, P.name
FROM TABLE(TUMBLE(TABLE Person, DESCRIPTOR(ts), INTERVAL '10' SECOND)) P
JOIN (
  SELECT seller, window_start, window_end
  FROM TABLE(TUMBLE(TABLE Auction, DESCRIPTOR(ts), INTERVAL '10' SECOND))
  GROUP BY seller, window_start, window_end
) A ON P.id = A.seller AND P.window_start = A.window_start AND P.window_end = A.window_end;
