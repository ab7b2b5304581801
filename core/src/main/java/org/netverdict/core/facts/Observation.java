package org.netverdict.core.facts;

import java.util.ArrayList;
import java.util.List;

/** What a {@link Sighting} says about its host. {@code prepare} rules call these methods. */
public final class Observation {
  private final List<String> reasons = new ArrayList<>();
  private String symbol = "";
  private String tactic = "";
  private String contact = "";
  private String sign = "";
  private double corroboration;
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

  /**
   * Counts the alert as a weak sign of an infection, in place of anything for the model of attacks.
   * Signs of different names add up. The first rule to call this or {@code countAs} stands.
   */
  public void suspect(String name) {
    if (symbol.isEmpty()) {
      symbol = "nothing";
      sign = name;
    }
  }

  /** Adds a sign of this weight, because another source points to the same peer. */
  public void corroborate(double weight) {
    corroboration = weight;
  }

  /** Has the alert say nothing of the host or its peer, unless an earlier rule has spoken. */
  public void ignore() {
    countAs("nothing");
    rememberPeerAs("nobody");
  }

  /** Makes the alert count for more or less. Verdicts give the reason. */
  public void weigh(double times, String reason) {
    factor *= times;
    reasons.add(reason);
  }

  /**
   * Has the other end remembered as "attacker", "prober", "victim", "scanned", "partner" or
   * "controller". The first rule to do so stands.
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

  public String sign() {
    return sign;
  }

  public double corroboration() {
    return corroboration;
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
