package org.netverdict.ml.scan;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.event.HostScan;

/** The terminals of one cell in one scan. */
public record CellScan(String name, List<HostScan> scans) {
  private record Run(String cell, String run, Instant time) {}

  private record Open(CellScan cell, Set<Subject> terminals) {}

  public static String cellOf(HostScan scan, Site site) {
    Address address = scan.host().address();
    return !scan.cell().isEmpty()
        ? scan.cell()
        : address != null ? site.cellOf(address) : "unnamed cell";
  }

  /** Returns what picks the scan's partition in a cluster, so that a cell's terminals meet. */
  static Subject owner(HostScan scan, Site site) {
    return scan.cell().isEmpty() && scan.host().address() != null
        ? scan.host()
        : new Subject(null, null, cellOf(scan, site));
  }

  /**
   * Groups scans by cell and run. Round n holds each cell's nth scan, so one round can enter the
   * baselines before the next is measured. A terminal that comes again starts the cell's next scan,
   * as in a table without times.
   */
  public static List<List<CellScan>> rounds(List<HostScan> scans, Site site) {
    List<List<CellScan>> rounds = new ArrayList<>();
    Map<Run, Open> open = new HashMap<>();
    Map<String, Integer> scansOfCell = new HashMap<>();
    for (HostScan scan : scans) {
      Run run = new Run(cellOf(scan, site), scan.run(), scan.time());
      Open current = open.get(run);
      if (current == null || current.terminals().contains(scan.host())) {
        current = new Open(new CellScan(run.cell(), new ArrayList<>()), new HashSet<>());
        open.put(run, current);
        int round = scansOfCell.merge(run.cell(), 1, Integer::sum) - 1;
        if (round == rounds.size()) {
          rounds.add(new ArrayList<>());
        }
        rounds.get(round).add(current.cell());
      }
      current.terminals().add(scan.host());
      current.cell().scans().add(scan);
    }
    return rounds;
  }
}
