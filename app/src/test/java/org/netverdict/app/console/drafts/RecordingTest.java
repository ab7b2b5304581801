package org.netverdict.app.console.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Flow;
import org.netverdict.core.event.FlowBatch;
import org.netverdict.core.event.HostCleared;

class RecordingTest {
  @Test
  void flowsPushOutOnlyOlderFlows() {
    Recording recording = new Recording();
    Event other = new HostCleared(Instant.EPOCH, Address.parse("10.0.0.5"), "");
    recording.add(List.of(other));
    for (int second = 1; second <= 150; second++) {
      FlowBatch batch = new FlowBatch(Instant.ofEpochSecond(second), "router", 1000);
      Flow flow = new Flow();
      IntStream.range(0, 1000).forEach(_ -> batch.add(flow));
      recording.add(List.of(batch));
    }
    List<Event> kept = recording.events();
    assertThat(kept).hasSize(1 + Recording.RECORDS_OF_EACH_KIND / 1000).startsWith(other);
    assertThat(kept.get(1).time()).isEqualTo(Instant.ofEpochSecond(51));
  }
}
