import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.table.SerializationSchemaAdapter;
import org.apache.flink.core.fs.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.module.Module;
import org.apache.flink.table.types.DataType;

/**
 * Flink's REST API takes no SQL, so this plans a job and submits it. Standard input is JSON: {"settings", "definitions",
 * "inserts"}. The last line of standard output is {"jobId"} or {"error"}.
 */
public class Submit {
  public static void main(String[] arguments) throws Exception {
    ObjectMapper json = new ObjectMapper();
    Map<String, String> answer;
    try {
      answer = Map.of("jobId", submit(json.readTree(System.in)));
    } catch (Throwable failure) {
      Throwable cause = failure;
      while (cause.getCause() != null) cause = cause.getCause();
      answer = Map.of("error", String.valueOf(cause.getMessage() == null ? cause : cause.getMessage()));
    }
    System.out.write(json.writeValueAsBytes(answer));
    System.out.println();
    System.exit(0);
  }

  private static String submit(JsonNode job) {
    Map<String, String> settings = new HashMap<>();
    job.get("settings").fields().forEachRemaining(setting -> settings.put(setting.getKey(), setting.getValue().asText()));
    TableEnvironment tables = TableEnvironment.create(Configuration.fromMap(settings));
    tables.loadModule("sinks", new Sinks());
    for (JsonNode definition : job.get("definitions")) tables.executeSql(definition.asText());
    StatementSet inserts = tables.createStatementSet();
    for (JsonNode insert : job.get("inserts")) inserts.addInsertSql(insert.asText());
    return inserts.execute().getJobClient().get().getJobID().toHexString();
  }
}

/**
 * The filesystem connector commits a query's last file as soon as its input ends, so a restart before the next checkpoint
 * repeats rows or fails. This puts Flink's FileSink in its place, which waits for that checkpoint. Only the planner uses
 * these classes, so the cluster needs no jar of them.
 */
class Sinks implements Module, DynamicTableSinkFactory {
  public Optional<DynamicTableSinkFactory> getTableSinkFactory() {
    return Optional.of(this);
  }

  public DynamicTableSink createDynamicTableSink(Context table) {
    Map<String, String> options = table.getCatalogTable().getOptions();
    String connector = options.get("connector");
    if (!connector.equals(factoryIdentifier())) {
      return FactoryUtil.discoverFactory(table.getClassLoader(), DynamicTableSinkFactory.class, connector)
          .createDynamicTableSink(table);
    }
    var format = FactoryUtil.createTableFactoryHelper(this, table)
        .discoverEncodingFormat(SerializationFormatFactory.class, FactoryUtil.FORMAT);
    return new CheckpointedFiles(new Path(options.get("path")), format, table.getPhysicalRowDataType());
  }

  public String factoryIdentifier() {
    return "filesystem";
  }

  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }
}

record CheckpointedFiles(Path folder, EncodingFormat<SerializationSchema<RowData>> format, DataType row)
    implements DynamicTableSink {
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    return format.getChangelogMode();
  }

  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    return SinkV2Provider.of(
        FileSink.forRowFormat(folder, new SerializationSchemaAdapter(format.createRuntimeEncoder(context, row)))
            .withBucketAssigner(new BasePathBucketAssigner<>())
            .withRollingPolicy(OnCheckpointRollingPolicy.build())
            .build());
  }

  public DynamicTableSink copy() {
    return this;
  }

  public String asSummaryString() {
    return "Files";
  }
}
