package org.netverdict.core;

import java.util.ArrayList;
import java.util.List;

/**
 * A cluster as one of its members sees it.
 *
 * @param member that member's name
 * @param trouble what keeps it from doing its part; empty if nothing does
 * @param members all that have been heard lately, by name
 * @param needed the names of the members to which the configuration leaves an input
 */
public record ClusterStatus(
    String member, String trouble, List<Member> members, List<String> needed) {
  /**
   * What a member says of itself.
   *
   * @param rules the version of the rules that it judges with, as verdicts give it
   * @param edition a hash of those rules and of the models
   * @param site a hash of its networks, cells and assets
   * @param partitions how many it judges, the site-wide stage included
   * @param lag how many messages wait for those in the broker
   * @param eventTime the epoch millisecond that the slowest of them has reached, or 0
   * @param unsent how many checkpoints' events wait on its own disk
   * @param claims what no other member may have, such as a file that it follows
   */
  public record Member(
      String name,
      String rules,
      String edition,
      String site,
      int partitions,
      long lag,
      long eventTime,
      long unsent,
      List<String> claims,
      String trouble) {}

  /** Returns a line for each thing that is wrong. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    if (!trouble.isEmpty()) {
      problems.add(trouble);
    }
    for (Member other : members) {
      if (!other.name().equals(member) && !other.trouble().isEmpty()) {
        problems.add("member " + other.name() + ": " + other.trouble());
      }
    }
    for (String name : needed) {
      if (trouble.isEmpty() && members.stream().noneMatch(one -> one.name().equals(name))) {
        problems.add("no member named " + name + " is running, so its inputs are not read");
      }
    }
    if (members.stream().map(Member::site).distinct().count() > 1) {
      problems.add("the members differ in home_networks, cells or assets; make those the same");
    }
    return problems;
  }
}
