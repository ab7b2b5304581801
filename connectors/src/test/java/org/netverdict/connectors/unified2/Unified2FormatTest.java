package org.netverdict.connectors.unified2;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.connectors.Read;
import org.netverdict.connectors.Samples;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

class Unified2FormatTest {
  private static final byte[] EVENT = Samples.snort2Event(17, 0);

  @Test
  void oldEventsHaveTheSidFirstAndIcmpHasNoPorts() {
    IdsAlert alert = Read.of(Samples.snort2Event(17, 1)).only(IdsAlert.class);
    assertThat(Read.brief(alert)).isEqualTo("1:2003:8 udp 192.0.2.7 40000 10.0.0.5 53");
    assertThat(alert.time()).isEqualTo("2023-11-14T22:13:20.000250Z");
    assertThat(alert.blocked()).isTrue();
    assertThat(Read.of(Samples.snort2Event(1, 2)).only(IdsAlert.class))
        .matches(icmp -> icmp.destinationPort() == -1 && !icmp.blocked());
  }

  @ParameterizedTest
  @CsvSource({"160,0,1,allow,false", "160,0,6,block,true", "420,2,5,would_drop,false"})
  void snort3EventsHaveTheGidFirstAndAnyTail(
      int length, int status, int action, String word, boolean blocked) {
    IdsAlert alert = Read.of(Samples.snort3Event(length, status, action)).only(IdsAlert.class);
    assertThat(Read.brief(alert)).isEqualTo("1:2003:8 tcp 192.0.2.7 40000 10.0.0.5 80");
    assertThat(List.of(alert.action(), alert.blocked())).containsExactly(word, blocked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2003 || Worm || url,example.org",
        "#v2\n1 || 2003 || 8 || misc-attack || 0 || Worm",
        "1 || 2003 || Worm"
      })
  void mapsOfEveryLayoutGiveNames(String map, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("sid-msg.map"), map);
    Files.writeString(
        folder.resolve("classification.config"),
        "# classes\n"
            + "config classification: unknown,Unknown Traffic,3\n"
            + "config classification: misc-attack,Misc Attack,2\n");
    assertThat(Read.of(EVENT, "rule_maps=" + folder).only(IdsAlert.class).signature())
        .isEqualTo(new Signature(1, 2003, 8, "Worm", "Misc Attack", 3));
    assertThat(Read.of(EVENT).assumptions()).contains("--rule-map");
  }

  @Test
  void aWildLengthOrACutEndIsReportedOnceAndTheRestIsRead() {
    Read read =
        Read.of(
            ByteBuffer.allocate(2 * EVENT.length + 11 + 20)
                .put(EVENT)
                .putInt(2)
                .putInt(Integer.MAX_VALUE)
                .put(new byte[3])
                .put(EVENT)
                .put(EVENT, 0, 20)
                .array());
    assertThat(read.events()).hasSize(2);
    assertThat(read.rejections()).hasSize(2).endsWith("in: offset 147: the record is cut short");
  }

  @Test
  void aShortLastRecordOfALiveFileIsWaitedFor() {
    Read read = Read.blank(new Unified2Format());
    ByteBuffer bytes = ByteBuffer.allocate(EVENT.length + 20).put(EVENT).put(EVENT, 0, 20).flip();
    new Unified2Decoder(
            new Source(
                "in", Read.MODIFIED, true, ReadOptions.NONE, State.inMemory(), read.reading()))
        .decode(bytes, new Chunk(0, false, null, Read.MODIFIED), read.events()::add);
    assertThat(read.clean().events()).hasSize(1);
    assertThat(bytes.position()).isEqualTo(EVENT.length);
  }
}
