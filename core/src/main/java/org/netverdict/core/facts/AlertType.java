package org.netverdict.core.facts;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.netverdict.core.event.Signature;

/** One signature, for the table of alert kinds to classify. The table sees each signature once. */
public final class AlertType {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}*|]+");
  private static final Map<String, List<String>> PHRASES = new ConcurrentHashMap<>();

  private final Signature signature;
  private final String messageWords;
  private final String classWords;
  private String kind = "noise";
  private String tactic = "";
  private double weight = 1;
  private double repeats = 1;

  public AlertType(Signature signature) {
    this.signature = signature;
    this.messageWords = words(signature.name().replace('*', ' ').replace('|', ' '));
    this.classWords = words(signature.classification());
  }

  /**
   * Tells whether the message holds one of the phrases, which are parted by {@code |}. Whole words
   * match, whatever their case and punctuation; a phrase that ends in {@code *} may go on.
   */
  public boolean mentions(String phrases) {
    for (String phrase : parse(phrases)) {
      if (messageWords.contains(phrase)) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether the class type, by short name or description, is one of these. */
  public boolean hasClass(String classes) {
    return parse(classes).contains(classWords);
  }

  private static List<String> parse(String phrases) {
    return PHRASES.computeIfAbsent(
        phrases,
        text ->
            Stream.of(text.split("\\|", -1))
                .filter(phrase -> !phrase.isBlank())
                .map(phrase -> words(phrase).replace("* ", ""))
                .toList());
  }

  private static String words(String text) {
    return " " + SEPARATORS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ").strip() + " ";
  }

  /** Returns the message. */
  public String getName() {
    return signature.name();
  }

  /** Returns the generator id, or 0. */
  public long getGid() {
    return signature.gid();
  }

  /** Returns the signature id, or 0. */
  public long getSid() {
    return signature.sid();
  }

  /** Returns the priority, of which 1 is the worst, or 0. */
  public int getPriority() {
    return signature.priority();
  }

  /** Returns the kind, such as "noise", "probe" or "exploit". */
  public String getKind() {
    return kind;
  }

  public void setKind(String kind) {
    this.kind = kind;
  }

  /** Returns the MITRE ATT&amp;CK tactic. */
  public String getTactic() {
    return tactic;
  }

  public void setTactic(String tactic) {
    this.tactic = tactic;
  }

  /** Returns how much one such alert counts; 1 is in full. */
  public double getWeight() {
    return weight;
  }

  public void setWeight(double weight) {
    this.weight = weight;
  }

  /** Returns how many such alerts within some minutes count as one in full. */
  public double getRepeats() {
    return repeats;
  }

  public void setRepeats(double repeats) {
    this.repeats = repeats;
  }
}
