-- State is on the heap and nothing is checkpointed, which is Flink's default and its fastest.
SET 'execution.runtime-mode' = 'streaming';
SET 'pipeline.object-reuse' = 'true';
SET 'table.local-time-zone' = 'UTC';

-- Flink can't skip a header, but takes one that starts with # for a comment. The files are in time order.
CREATE TABLE Person (
  event BIGINT, id BIGINT, name STRING, email_address STRING, credit_card STRING, city STRING, state STRING,
  date_time BIGINT, extra STRING,
  ts AS TO_TIMESTAMP_LTZ(date_time, 3), WATERMARK FOR ts AS ts - INTERVAL '0.001' SECOND
) WITH ('connector' = 'filesystem', 'path' = '${folder}/Person.csv', 'format' = 'csv', 'csv.allow-comments' = 'true');

CREATE TABLE Auction (
  event BIGINT, id BIGINT, item_name STRING, description STRING, initial_bid BIGINT, reserve BIGINT,
  date_time BIGINT, expires BIGINT, seller BIGINT, category BIGINT, extra STRING,
  ts AS TO_TIMESTAMP_LTZ(date_time, 3), WATERMARK FOR ts AS ts - INTERVAL '0.001' SECOND
) WITH ('connector' = 'filesystem', 'path' = '${folder}/Auction.csv', 'format' = 'csv', 'csv.allow-comments' = 'true');

CREATE TABLE Bid (
  event BIGINT, auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING,
  date_time BIGINT, extra STRING,
  ts AS TO_TIMESTAMP_LTZ(date_time, 3), WATERMARK FOR ts AS ts - INTERVAL '0.001' SECOND
) WITH ('connector' = 'filesystem', 'path' = '${folder}/Bid.csv', 'format' = 'csv', 'csv.allow-comments' = 'true');
