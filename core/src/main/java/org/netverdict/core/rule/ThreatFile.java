package org.netverdict.core.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;

/**
 * Reads a threat list as it is published. A line is cut into words, and those that are an address,
 * a network, a range, an address with a port or a URL on an address count. That covers plain lists,
 * Spamhaus's DROP as text and JSON, and abuse.ch's tables, whatever the order of their columns.
 */
final class ThreatFile {
  private static final int MOST_PROBLEMS = 10;
  private static final String SEPARATORS = " \t,;|\"'{}\u00a0\u3000\ufeff";
  private static final Pattern MEANT_AS_ADDRESS = Pattern.compile("\\d+\\.\\d+\\.[\\d./-]+");
  private static final Pattern WITH_PORT =
      Pattern.compile("(?:\\w+://)?(?:\\[([\\p{XDigit}:.]+)]|([\\d.]+))(?::\\d+)?(?:/.*)?");

  private final AddressRanges.Builder ranges = new AddressRanges.Builder();
  private final List<String> mistyped = new ArrayList<>();
  private int listing;
  private int others;

  private ThreatFile() {}

  static AddressRanges read(String name, byte[] bytes, Problems problems) {
    ThreatFile file = new ThreatFile();
    int number = 0;
    int reported = 0;
    for (String line : (Iterable<String>) new String(bytes, UTF_8).lines()::iterator) {
      number++;
      file.line(line);
      if (!file.mistyped.isEmpty() && reported++ < MOST_PROBLEMS) {
        problems.add(
            name + ":" + number,
            Words.quoted(file.mistyped.getFirst())
                + " is not an address or a network such as 10.0.0.0/8");
      }
    }
    // One line may be the header of a list that is empty today.
    if (file.listing == 0 && file.others > 1 && reported == 0) {
      problems.add(
          name,
          "no line holds an IP address; it must be unpacked UTF-8 text, and its download may have"
              + " failed");
    }
    return new AddressRanges(file.ranges);
  }

  private void line(String line) {
    mistyped.clear();
    boolean quoted = false;
    int words = 0;
    int found = 0;
    int at = 0;
    while (at < line.length()) {
      char next = line.charAt(at);
      boolean remark = next == '#' || line.startsWith("//", at) || (next == ';' && words == 0);
      if (remark && !quoted) {
        break;
      }
      int end = at;
      while (end < line.length()
          && SEPARATORS.indexOf(line.charAt(end)) < 0
          && (quoted || line.charAt(end) != '#')) {
        end++;
      }
      quoted ^= next == '"';
      // After a table's address, its other cells are remarks, whatever they hold.
      if (end > at && (found == 0 || words == found)) {
        found += add(line.substring(at, end), words == found) ? 1 : 0;
        words++;
      }
      at = Math.max(end, at + 1);
    }
    if (found > 0) {
      // Beside an address, three numbers with dots are a date.
      mistyped.removeIf(word -> word.chars().filter(letter -> letter == '.').count() < 3);
    }
    listing += found;
    others += words > 0 && found == 0 ? 1 : 0;
  }

  private boolean add(String word, boolean leading) {
    if (word.indexOf('.') < 0 && word.indexOf(':') < 0) {
      return false;
    }
    int cut = Math.max(word.indexOf('/'), word.indexOf('-'));
    Address first = Address.tryParse(cut < 0 ? word : word.substring(0, cut));
    boolean added = first == null ? addHost(word) : addFrom(first, word, cut);
    if (!added && leading && MEANT_AS_ADDRESS.matcher(word).matches()) {
      mistyped.add(word);
    }
    return added;
  }

  private boolean addFrom(Address first, String word, int cut) {
    if (cut >= 0 && word.charAt(cut) == '/') {
      try {
        ranges.add(Network.parse(word));
        return true;
      } catch (IllegalArgumentException _) {
        return false;
      }
    }
    Address last = cut < 0 ? first : Address.tryParse(word.substring(cut + 1));
    if (last == null || last.isV4() != first.isV4() || last.compareTo(first) < 0) {
      return false;
    }
    ranges.add(first, last);
    return true;
  }

  private boolean addHost(String word) {
    Matcher url = WITH_PORT.matcher(word);
    Address host = url.matches() ? Address.tryParse(url.group(url.start(1) < 0 ? 2 : 1)) : null;
    if (host != null) {
      ranges.add(host, host);
    }
    return host != null;
  }
}
