package org.netverdict.routes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.netverdict.core.state.State;

class EntryNamesTest {
  private final State state = State.inMemory();
  private final List<String> log = new ArrayList<>();

  private Map<String, String> assign(Map<String, String> addresses) {
    return EntryNames.assign("input", "", new TreeMap<>(addresses), state, log::add);
  }

  @Test
  void aFirstStartStoresEachEntryUnderItsOwnName() {
    assertThat(assign(Map.of("a", "one", "b", "two"))).isEqualTo(Map.of("a", "a", "b", "b"));
    assertThat(log).isEmpty();
  }

  @Test
  void stateFollowsTheAddressThroughRenamingsAndSwaps() {
    assign(Map.of("a", "one", "b", "two"));

    assertThat(assign(Map.of("b", "one", "a", "two"))).isEqualTo(Map.of("b", "a", "a", "b"));
    assertThat(assign(Map.of("c", "one"))).isEqualTo(Map.of("c", "a"));
    assign(Map.of("c", "one"));
    assertThat(log)
        .endsWith("input c: goes on from where b stopped", "input a is no longer configured");
  }

  @Test
  void stateStaysWithANameWhoseAddressChanges() {
    assign(Map.of("a", "one"));
    assign(Map.of("b", "one"));

    assertThat(assign(Map.of("b", "moved"))).isEqualTo(Map.of("b", "a"));
  }

  @Test
  void aNewEntryGetsNoneOfTheStateOfAnotherWithItsNameOrAddress() {
    assign(Map.of("a", "one"));

    assertThat(assign(Map.of("a", "one", "0", "one"))).isEqualTo(Map.of("a", "a", "0", "0"));
    assertThat(assign(Map.of("0", "one", "b", "one", "a", "new")))
        .isEqualTo(Map.of("0", "0", "b", "a", "a", "a+"));
  }
}
