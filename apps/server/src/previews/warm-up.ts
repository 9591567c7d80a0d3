import { compileJob, previewJob } from "@millrace/engine";

const SCRIPT = `
CREATE STREAM S (k INT, v DOUBLE, name TEXT, seen TIMESTAMP) TIMESTAMP BY ts
  GENERATE 1000 ROWS AS (n * 10 As ts, n % 20 As k, Random() As v, Concat('n', n % 7) As name, n As seen);
CREATE VIEW Sums AS Select k, Count(*) As c, Avg(v) As mean, Max(v) As top From S [Range 500] Where v > 0.1 Group By k;
Select Istream(S.name, mean) From S [Rows 20] Join Sums On S.k = Sums.k And v < top;
Select Rstream(name, Count(Distinct k)) From S [Range 1000 Slide 500] Group By name;
Select * From S [Partition By k Rows 3] Qualify Row_Number() Over (Partition By name Order By v Desc) <= 2;
Select k From S [Now] Where k In (Select k From Sums Where c > 2);`;

/** Loads the parser and the query operators, which the engine leaves until a job needs them, and has V8 compile them. */
export async function warmUp(): Promise<void> {
  await previewJob(await compileJob({ source: SCRIPT, fileName: "job.cql" }));
}
