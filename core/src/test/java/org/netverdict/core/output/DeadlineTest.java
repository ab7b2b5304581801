package org.netverdict.core.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DeadlineTest {
  @Test
  void aWriteToAPeerThatDoesNotReadIsEnded() throws Exception {
    CompletableFuture<IOException> ended = new CompletableFuture<>();
    try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket socket = new Socket(deaf.getInetAddress(), deaf.getLocalPort())) {
      assertThatThrownBy(() ->
              Deadline.within(
                  Duration.ofMillis(200),
                  () -> {
                    try {
                      while (true) {
                        socket.getOutputStream().write(new byte[1 << 16]);
                      }
                    } catch (IOException e) {
                      return ended.complete(e);
                    }
                  }))
          .hasMessage("it did not finish within 0.2 s");

      ended.completeOnTimeout(null, 1, TimeUnit.MINUTES).join();
      assertThat(socket.isClosed()).isTrue();
    }
  }

  @Test
  void aResultOrFailureIsPassedOnAsItIs() throws IOException {
    Duration ample = Duration.ofMinutes(1);
    IOException failure = new IOException("refused");

    assertThat(Deadline.within(ample, () -> "answer")).isEqualTo("answer");
    assertThatThrownBy(() ->
            Deadline.within(
                ample,
                () -> {
                  throw failure;
                }))
        .isSameAs(failure);
  }
}
