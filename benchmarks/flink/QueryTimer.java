import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * Keeps one Flink cluster warm on loopback, and runs a SQL script for each line of standard input. A line is JSON:
 * {"script", "parallelism", "wants"}. The reply is a line too: for "time" the job's milliseconds, with its output
 * discarded, and for "rows" the final contents of the script's last statement.
 */
public class QueryTimer {
  private static final Pattern SET = Pattern.compile("SET '(.+)' = '(.+)'");
  private static final ObjectMapper JSON = new ObjectMapper();

  public static void main(String[] arguments) throws Exception {
    Configuration settings = new Configuration();
    for (String host : List.of("jobmanager.bind-host", "jobmanager.rpc.address", "taskmanager.bind-host",
        "taskmanager.host", "rest.bind-address", "rest.address")) {
      settings.setString(host, "127.0.0.1");
    }
    settings.setString("rest.bind-port", "0");
    settings.setString("taskmanager.memory.managed.size", "512 mb");
    var shape = new MiniClusterConfiguration.Builder().setConfiguration(settings).setNumSlotsPerTaskManager(2)
        .setCommonBindAddress("127.0.0.1").build();

    try (MiniCluster cluster = new MiniCluster(shape)) {
      cluster.start();
      var requests = new BufferedReader(new InputStreamReader(System.in));
      for (String line; (line = requests.readLine()) != null; ) {
        var request = JSON.readTree(line);
        Table query = prepare(cluster, request.get("script").asText(), request.get("parallelism").asInt());
        boolean isTimed = request.get("wants").asText().equals("time");
        System.out.println(JSON.writeValueAsString(isTimed ? timeMs(cluster, query) : finalRows(query)));
      }
    }
  }

  private static Table prepare(MiniCluster cluster, String script, int parallelism) throws Exception {
    TableEnvironment tables = TableEnvironment.create(Configuration.fromMap(Map.of(
        "execution.target", "remote",
        "rest.address", "127.0.0.1",
        "rest.port", String.valueOf(cluster.getRestAddress().get().getPort()),
        "parallelism.default", String.valueOf(parallelism))));
    String[] statements = script.replaceAll("(?m)^--.*$", "").strip().split(";\\s*");
    for (int at = 0; at < statements.length - 1; at++) {
      Matcher setting = SET.matcher(statements[at]);
      if (setting.matches()) tables.getConfig().set(setting.group(1), setting.group(2));
      else tables.executeSql(statements[at]);
    }
    return tables.sqlQuery(statements[statements.length - 1]);
  }

  /** From when the last task is running to when the last has finished: no planning, deployment or code generation. */
  private static long timeMs(MiniCluster cluster, Table query) throws Exception {
    TableResult result = query.executeInsert(TableDescriptor.forConnector("blackhole").build());
    JobID job = result.getJobClient().get().getJobID();
    cluster.requestJobResult(job).get().toJobExecutionResult(QueryTimer.class.getClassLoader());
    long startMs = 0;
    long endMs = 0;
    for (var task : cluster.getArchivedExecutionGraph(job).get().getAllExecutionVertices()) {
      startMs = Math.max(startMs, task.getStateTimestamp(ExecutionState.RUNNING));
      endMs = Math.max(endMs, task.getStateTimestamp(ExecutionState.FINISHED));
    }
    return endMs - startMs;
  }

  private static List<List<Object>> finalRows(Table query) throws Exception {
    Map<List<Object>, Integer> copies = new HashMap<>();
    try (var changes = query.execute().collect()) {
      while (changes.hasNext()) {
        Row row = changes.next();
        List<Object> values = new ArrayList<>();
        for (int at = 0; at < row.getArity(); at++) values.add(plain(row.getField(at)));
        boolean isAdded = row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER;
        copies.merge(values, isAdded ? 1 : -1, Integer::sum);
      }
    }
    List<List<Object>> rows = new ArrayList<>();
    copies.forEach((values, count) -> rows.addAll(Collections.nCopies(count, values)));
    return rows;
  }

  /** Timestamps become milliseconds since the epoch. */
  private static Object plain(Object value) {
    if (value instanceof LocalDateTime time) return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    return value instanceof Instant time ? time.toEpochMilli() : value;
  }
}
