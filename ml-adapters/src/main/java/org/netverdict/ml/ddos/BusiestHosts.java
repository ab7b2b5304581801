package org.netverdict.ml.ddos;

import java.util.Arrays;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.analysis.Step;

/** The few hosts that got the most packets in the open minute, for the charts. */
final class BusiestHosts {
  private static final int HOSTS = 5;

  private final long[] addresses = new long[2 * HOSTS];
  private final float[] packets = new float[HOSTS];
  private long minute;

  void offer(long high, long low, float packetsSoFar) {
    int slot = 0;
    for (int i = 0; i < HOSTS; i++) {
      if (addresses[2 * i] == high && addresses[2 * i + 1] == low) {
        slot = i;
        break;
      }
      slot = packets[i] < packets[slot] ? i : slot;
    }
    if (packetsSoFar > packets[slot]) {
      addresses[2 * slot] = high;
      addresses[2 * slot + 1] = low;
      packets[slot] = packetsSoFar;
    }
  }

  /** FloodCharts the last minute, if this step is the first of a new one. */
  void chart(TargetTable table, long watchedSeconds, Step step) {
    long now = Math.floorDiv(step.second(), 60);
    if (now == minute) {
      return;
    }
    for (int i = 0; i < HOSTS && now == minute + 1; i++) {
      if (packets[i] > 0) {
        table.seek(addresses[2 * i], addresses[2 * i + 1], false, step.second());
        step.chart(
            FloodCharts.point(
                FloodCharts.ALL_TRAFFIC,
                Subject.of(new Address(addresses[2 * i], addresses[2 * i + 1])),
                minute * 60,
                table.packetsLastMinute() / 60.0,
                table.meanOfAll(watchedSeconds)));
      }
    }
    Arrays.fill(packets, 0);
    minute = now;
  }
}
