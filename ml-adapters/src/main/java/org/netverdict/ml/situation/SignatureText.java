package org.netverdict.ml.situation;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.event.ClassTypes;

/**
 * A sensor rule's message, taken apart by the naming conventions of Emerging Threats and Talos.
 *
 * @param category such as "ET MALWARE", which ETPRO's rules get too, or "MALWARE-CNC"; or empty
 * @param rest what follows it
 */
public record SignatureText(String category, String rest) {
  private static final int LONGEST = 500;
  private static final Pattern CATEGORY =
      Pattern.compile(
          "(?:^|[-:] )(?:(ET|ETPRO|GPL) ([A-Z0-9_]{2,})|([A-Z]{2,}-[A-Z]{2,}|BLACKLIST)) ");
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** Emerging Threats has renamed these, and once filed adware under the second. */
  private static final Set<String> MALWARE = Set.of("ET TROJAN", "ET MALWARE", "ET ADWARE_PUP");

  public static SignatureText of(String message) {
    String text = message.length() > LONGEST ? message.substring(0, LONGEST) : message;
    Matcher found = CATEGORY.matcher(text);
    if (!found.find()) {
      return new SignatureText("", text);
    }
    String category =
        found.group(3) != null
            ? found.group(3)
            : found.group(1).replace("ETPRO", "ET") + " " + found.group(2);
    return new SignatureText(category, text.substring(found.end()));
  }

  /** Tells whether the category is one whose messages start with a malware family. */
  public boolean isMalware() {
    return MALWARE.contains(category)
        || category.startsWith("MALWARE-")
        || category.equals("BLACKLIST")
        || category.matches("ET (MOBILE_MALWARE|WORM|CNC|COINMINER)");
  }

  /** Returns the words after the category, as written. */
  public List<String> words() {
    return wordsOf(rest);
  }

  static List<String> wordsOf(String text) {
    return SEPARATORS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }

  /** Returns what the signature model reads: the category, the class, words and pairs of them. */
  public Set<String> features(String classification) {
    String type = ClassTypes.shortName(classification);
    boolean merged = MALWARE.contains(category);
    Set<String> features = new TreeSet<>();
    features.add("category:" + (merged ? "ET MALWARE" : category));
    features.add("class:" + (merged && type.equals("pup-activity") ? "trojan-activity" : type));
    String before = "";
    for (String written : words()) {
      String word = written.toLowerCase(Locale.ROOT);
      if (word.length() > 1 && Character.isLetter(word.charAt(0))) {
        features.add(word);
        if (!before.isEmpty()) {
          features.add(before + " " + word);
        }
        before = word;
      }
    }
    return features;
  }
}
