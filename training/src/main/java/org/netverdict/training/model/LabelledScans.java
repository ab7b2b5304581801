package org.netverdict.training.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.event.HostScan;
import org.netverdict.ml.model.ModelException;

/** Reads scans for training, and gives those without a label theirs from the label file. */
public final class LabelledScans {
  private static final List<String> HOST_COLUMNS = List.of("terminal", "host", "address", "ip");

  private record Key(String file, Subject host) {}

  private LabelledScans() {}

  /**
   * The scans in the files, in order of time. The label file has a column for the address, {@code
   * label}, and optionally a column "file", the name of the one input that a row is about.
   */
  public static List<HostScan> read(List<Path> files, TrainingRequest request) {
    Map<Key, String> labels = new HashMap<>();
    if (request.labels() != null) {
      CsvRow.read(
          request.labels(),
          row -> {
            Subject host =
                Subject.of(
                    row.text(HOST_COLUMNS.stream().filter(row::has).findFirst().orElse("host")));
            String file = row.has("file") ? row.text("file").replaceFirst(".*/", "") : "";
            labels.put(new Key(file, host), row.text(row.has("nat") ? "nat" : "label"));
          });
    }
    List<HostScan> scans = new ArrayList<>();
    for (Path file : files) {
      String name = String.valueOf(file.getFileName());
      request
          .reader()
          .read(
              List.of(file),
              event -> {
                if (event instanceof HostScan scan) {
                  String label =
                      labels.getOrDefault(
                          new Key(name, scan.host()),
                          labels.getOrDefault(new Key("", scan.host()), scan.label()));
                  scans.add(
                      scan.with(
                          scan.timing(),
                          label
                              .strip()
                              .toLowerCase(Locale.ROOT)
                              .replace(' ', '_')
                              .replace('-', '_')));
                }
              });
    }
    if (scans.stream().allMatch(scan -> scan.label().isEmpty())) {
      throw new ModelException(
          scans.isEmpty()
              ? "the data holds no scans; give Nmap XML or a table of scan or port responses"
              : "none of the "
                  + Words.count(scans.size(), "scanned host")
                  + " has a label; add a label column, or give --labels FILE with the columns host"
                  + " and label");
    }
    scans.sort(Comparator.comparing(HostScan::time));
    return scans;
  }
}
