package org.netverdict.core.facts;

import java.util.ArrayList;
import java.util.List;

/** What a {@link Sighting} says about its host. {@code prepare} rules call these methods. */
public final class Observation {
  private final List<String> reasons = new ArrayList<>();
  private String symbol = "";
  private String tactic = "";
  private String contact = "";
  private double factor = 1;
  private boolean setAside;

  /** Names what the model is to see. The first rule to do so stands. */
  public void countAs(String name) {
    countAs(name, "");
  }

  /** Names what the model is to see, under another tactic than the table gave. */
  public void countAs(String name, String newTactic) {
    if (symbol.isEmpty()) {
      symbol = name;
      tactic = newTactic;
    }
  }

  /** Makes the alert count for more or less. Verdicts give the reason. */
  public void weigh(double times, String reason) {
    factor *= times;
    reasons.add(reason);
  }

  /**
   * Has the other end remembered as "attacker", "prober", "victim", "scanned" or "partner". The
   * first rule to do so stands.
   */
  public void rememberPeerAs(String role) {
    if (contact.isEmpty()) {
      contact = role;
    }
  }

  /** Has the alert counted, and otherwise ignored. */
  public void setAside() {
    setAside = true;
  }

  public String symbol() {
    return symbol;
  }

  public String tactic() {
    return tactic;
  }

  public String contact() {
    return contact;
  }

  public double factor() {
    return factor;
  }

  public List<String> reasons() {
    return List.copyOf(reasons);
  }

  public boolean isSetAside() {
    return setAside;
  }
}
