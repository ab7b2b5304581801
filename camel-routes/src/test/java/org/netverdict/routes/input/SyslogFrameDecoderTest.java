package org.netverdict.routes.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Address;
import org.netverdict.routes.ConnectionLimit;

class SyslogFrameDecoderTest {
  private final List<String> problems = new ArrayList<>();
  private SyslogFrameDecoder decoder;

  private EmbeddedChannel connect() {
    int longest = SyslogFrameDecoder.LONGEST;
    decoder =
        new SyslogFrameDecoder(
            Address.v4(1),
            new MessageBuffer(ByteBuffer.allocate(2 * longest), longest),
            new ConnectionLimit(1, longest, problems::add).admit(() -> {}),
            problems::add);
    return new EmbeddedChannel(decoder);
  }

  private static List<String> messages(EmbeddedChannel channel) {
    channel.finish();
    List<String> messages = new ArrayList<>();
    while (channel.readInbound() instanceof MessageBatch batch) {
      int start = 0;
      for (int end : batch.ends()) {
        messages.add(new String(batch.content(), start, end - start, UTF_8));
        start = end;
      }
    }
    return messages;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 4096, 65_536, 2_000_000})
  void theMessagesAreTheSameHoweverTheStreamIsCut(int piece) {
    String tooLong = piece < 7 ? "" : "x".repeat(700_000) + "\n300001 <" + "y".repeat(300_000);
    byte[] stream =
        ("<1>one\r\n10 <2>two\ntwo12 is no count\n" + tooLong + "5 <3>éopen").getBytes(UTF_8);
    EmbeddedChannel channel = connect();
    for (int at = 0; at < stream.length; at += piece) {
      channel.writeInbound(Unpooled.copiedBuffer(stream, at, Math.min(piece, stream.length - at)));
    }

    assertThat(messages(channel))
        .containsExactly("<1>one\r\n", "<2>two\ntwo", "12 is no count\n", "<3>é", "open");
    assertThat(problems)
        .hasSize(tooLong.isEmpty() ? 0 : 2)
        .allMatch(problem -> problem.contains("256 KiB"));
  }

  @Test
  void halfALineOfAConnectionThatBrokeOffIsNotTakenForAWholeOne() {
    EmbeddedChannel channel = connect();
    channel.writeInbound(Unpooled.copiedBuffer("whole\n-> 10.0.0.1", UTF_8));
    decoder.cutOff();

    assertThat(messages(channel)).containsExactly("whole\n");
    assertThat(problems).containsExactly("the connection broke off in the middle of a message");
  }
}
