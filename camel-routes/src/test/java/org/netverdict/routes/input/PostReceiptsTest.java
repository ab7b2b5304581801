package org.netverdict.routes.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.netverdict.core.state.State;

class PostReceiptsTest {
  @Test
  void theLatestRequestsAreRepeatsAfterARestartAndNoneIsEvicted() {
    State state = State.inMemory();
    PostReceipts receipts = new PostReceipts(state);
    for (int request = 0; request < 10_000; request++) {
      receipts.add("body " + request, request, 0, () -> false);
    }
    assertThat(receipts.repeated("body 9999")).isEmpty();

    PostReceipts restarted = new PostReceipts(state);
    restarted.add("next", 1, 0, () -> false);

    assertThat(restarted.repeated("body 9999")).map(PostReceipts.Receipt::accepted).hasValue(9999L);
    assertThat(restarted.repeated("body 5905")).isPresent();
    assertThat(restarted.repeated("body 5904")).isEmpty();
    assertThat(state.evictions()).isEmpty();
  }
}
