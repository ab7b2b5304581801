package org.netverdict.rules.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBase;
import org.kie.api.runtime.KieSession;
import org.kie.api.runtime.rule.FactHandle;
import org.netverdict.core.facts.Fact;
import org.netverdict.rules.lang.Program;
import org.netverdict.rules.lang.Vocabulary;

/** Some rules loaded in Drools. The session is emptied after each firing and used again. */
final class DroolsSession {
  private final List<ActiveRule> rules;
  private final Program program;
  private final Vocabulary vocabulary;
  private final KieBase base;
  private @Nullable KieSession idle;

  DroolsSession(List<ActiveRule> rules, Program program, KieBase base, Vocabulary vocabulary) {
    this.rules = rules;
    this.program = program;
    this.vocabulary = vocabulary;
    this.base = base;
    this.idle = open();
  }

  /** Fires. What a condition throws comes through, and spoils nothing for the next call. */
  void fire(List<Object> facts, Firing firing) {
    KieSession session = idle != null ? idle : open();
    idle = null;
    try {
      session.setGlobal("verdicts", firing);
      List<FactHandle> handles = new ArrayList<>(facts.size());
      facts.forEach(fact -> handles.add(session.insert(fact)));
      session.fireAllRules(match ->
          firing.begin(
              rules.get(Integer.parseInt(match.getRule().getName())),
              firstOf(match.getFactHandles())));
      handles.forEach(session::delete);
      // Drools keeps an idle session as long as its rules, and a firing would keep its pipeline.
      session.getGlobals().set("verdicts", "");
      idle = session;
    } finally {
      if (idle == null) {
        session.dispose();
      }
    }
  }

  private static Object firstOf(List<? extends FactHandle> handles) {
    for (FactHandle handle : handles) {
      if (handle.getObject() instanceof Fact fact) {
        return fact;
      }
    }
    return handles.get(0).getObject();
  }

  private KieSession open() {
    KieSession session = base.newKieSession();
    session.setGlobal("thresholds", vocabulary.thresholds());
    session.setGlobal("lists", vocabulary.lists());
    session.setGlobal("constants", program);
    return session;
  }
}
