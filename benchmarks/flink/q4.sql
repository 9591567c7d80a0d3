SET 'table.exec.mini-batch.enabled' = 'true';
SET 'table.exec.mini-batch.allow-latency' = '2 s';
SET 'table.exec.mini-batch.size' = '50000';

SELECT category, AVG(CAST(price AS DOUBLE))
FROM (
  SELECT A.category, MAX(B.price) AS price
  FROM Auction A JOIN Bid B ON A.id = B.auction AND B.date_time BETWEEN A.date_time AND A.expires
  GROUP BY A.id, A.category
)
GROUP BY category;
