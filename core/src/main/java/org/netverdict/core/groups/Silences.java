package org.netverdict.core.groups;

import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.netverdict.core.Address;
import org.netverdict.core.Site;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.SilentSignature;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.Agenda;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/** Watches for signatures that stop coming, as far as some rule asks about them. */
final class Silences {
  private static final int CAPACITY = 50_000;
  private static final int EVERY_SECONDS = 60;
  private static final int LONGEST_SECONDS = 86_400;

  /**
   * The lag is twice how late it came, as the next may come later still. Silence counts after it.
   */
  record Heard(Signature signature, Instant time, long lag) {}

  private final Store<GroupKey, Heard> store;
  private final Agenda<GroupKey> agenda;
  private LongPredicate wanted = sid -> false;

  Silences(Site site, State state) {
    store =
        state.store(
            new StoreSpec<>("heard", 2, GroupKey.class, Heard.class),
            CAPACITY,
            (key, heard) -> site.isHome(key.host()));
    agenda = new Agenda<>(state, "silences", GroupKey.class, CAPACITY);
  }

  void select(RuleSet rules) {
    wanted = rules.wanted(SilentSignature.class, "sid");
  }

  /**
   * Takes an alert that arrives in that second. If its signature is watched, it returns the start
   * of the silence that it ends, else {@link Long#MAX_VALUE}.
   */
  long observe(IdsAlert alert, long now) {
    Address destination = alert.destination();
    if (destination == null || !wanted.test(alert.signature().sid())) {
      return Long.MAX_VALUE;
    }
    GroupKey key = GroupKey.of(destination, alert.signature());
    long second = alert.time().getEpochSecond();
    Heard before = store.get(key);
    long heard = before == null ? second : before.time().getEpochSecond();
    if (heard <= second || heard > now) {
      store.put(key, new Heard(alert.signature(), alert.time(), 2 * (now - second)));
      agenda.schedule(key, now + EVERY_SECONDS);
    }
    return Math.clamp(heard, second - LONGEST_SECONDS, second);
  }

  void measure(Step step, Consumer<Fact> facts) {
    if (agenda.nextDue() > step.second()) {
      return;
    }
    for (GroupKey key : agenda.takeDue(step.second())) {
      Heard heard = store.get(key);
      if (heard == null) {
        continue;
      }
      long since = heard.time().getEpochSecond() + heard.lag();
      long silent = (step.second() - since) / EVERY_SECONDS * EVERY_SECONDS;
      facts.accept(
          new SilentSignature(
              step.time().minusSeconds(heard.lag()),
              key.host(),
              heard.signature(),
              heard.time(),
              silent));
      if (silent < LONGEST_SECONDS && wanted.test(heard.signature().sid())) {
        agenda.schedule(key, since + silent + EVERY_SECONDS);
      } else {
        store.remove(key);
      }
    }
  }

  long nextDue() {
    return agenda.nextDue();
  }
}
