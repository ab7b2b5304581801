package org.netverdict.rules;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.TypedText;
import org.netverdict.core.rule.ThreatLists;
import org.netverdict.rules.lang.AddressLists;

/** Reads the files under {@code lists/}. A line has addresses or networks, and then any remark. */
final class AddressListReader {
  private static final Pattern GAP = Pattern.compile("[\\h,;|\"']+");
  private static final Pattern DOTTED = Pattern.compile("\\d+(\\.\\d+){3}(/\\d*)?");
  private static final Pattern MASK = Pattern.compile("255\\..*|0\\.[\\d.]*|/\\d*");
  private static final Pattern COMMENT =
      Pattern.compile("#.*|^\\h*;.*|;\\h*(?![\\h\"']|[\\p{XDigit}]*[.:][\\p{XDigit}.:]).*");

  private AddressListReader() {}

  static AddressLists read(RuleFiles own, Problems problems) {
    Map<String, Set<Network>> lists = new HashMap<>();
    Map<String, byte[]> threats = new HashMap<>();
    for (String file : own.names().stream().filter(name -> name.startsWith("lists/")).toList()) {
      Set<Network> list =
          lists.computeIfAbsent(
              TypedText.composed(file.replaceAll("^lists/|\\.\\w+$", "")), _ -> new HashSet<>());
      if (file.startsWith("lists/" + AddressLists.THREATS)) {
        threats.put(own.shown(file), own.bytes(file));
        continue;
      }
      List<String> lines = own.text(file, problems).lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        try {
          readLine(lines.get(i), list);
        } catch (IllegalArgumentException e) {
          problems.add(own.shown(file) + ":" + (i + 1), String.valueOf(e.getMessage()));
        }
      }
    }
    return new AddressLists(lists, ThreatLists.read(threats, problems));
  }

  private static void readLine(String line, Set<Network> list) {
    List<String> words =
        GAP.splitAsStream(COMMENT.matcher(line).replaceFirst(""))
            .filter(word -> !word.isEmpty())
            .toList();
    boolean inRemark = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (i > 0 && !inRemark && MASK.matcher(word).matches()) {
        throw new IllegalArgumentException(
            Words.quoted(word) + " looks like a mask; write a network as in 10.0.0.0/24");
      }
      if (i > 0 && !isAddress(word)) {
        inRemark = true;
      } else if (inRemark) {
        throw new IllegalArgumentException(
            "it is unclear whether "
                + Words.quoted(word)
                + " is listed; give it a line of its own, write a range as a network, or put #"
                + " before a remark");
      } else {
        list.add(Network.parse(word));
      }
    }
  }

  private static boolean isAddress(String word) {
    return DOTTED.matcher(word).matches() || Address.tryParse(word.replaceFirst("/.*", "")) != null;
  }
}
