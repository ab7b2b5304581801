package org.netverdict.app.cluster;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.netverdict.cluster.ClusterSettings;
import org.netverdict.cluster.Member;
import org.netverdict.cluster.Membership;
import org.netverdict.connectors.state.StateCodec;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.output.SharedResults;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.DurableStorage;
import org.netverdict.core.state.State;
import org.netverdict.core.workflow.SharedLog;
import org.netverdict.rules.LiveRules;

/** A service's place in a cluster: its member, wired to its rules and its state folder. */
public final class ClusterNode implements AutoCloseable {
  private final Editions editions;
  private final Member member;
  private final String description;
  private volatile Consumer<RuleSet> service = rules -> {};

  /** What the node shares with the service. */
  public record LocalResources(
      Site site, Path folder, DurableStorage storage, State state, Consumer<String> log) {}

  public ClusterNode(
      Role role,
      LocalResources local,
      LiveRules live,
      Map<String, String> overrides,
      Map<String, Path> models) {
    ClusterSettings settings = role.settings();
    Path folder = local.folder().toAbsolutePath().normalize().resolve("cluster");
    String host = ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "");
    String identity = Fingerprint.of(host, folder);
    String name = settings.member().orElse(host + "-" + identity.substring(0, 4));
    editions = new Editions(live, overrides, models, local.site(), folder.resolve("models"));
    member =
        new Member(
            settings,
            new Membership(
                name,
                identity,
                role.claims(host),
                role.needed(),
                local.site(),
                folder.resolve("streams"),
                local.storage(),
                local.state(),
                StateCodec.INSTANCE,
                edition ->
                    editions.print(edition, settings.threads(), rules -> service.accept(rules)),
                local.log()),
            editions.own(),
            live.current());
    description = "member " + name + " of " + settings;
  }

  public Judging judging() {
    return new ClusterJudging(member);
  }

  public SharedLog log() {
    return member.log();
  }

  public SharedResults results() {
    return member;
  }

  /**
   * Joins the cluster, or throws {@link UserError}.
   *
   * @param rules gets the rules of each edition that comes into force
   */
  public void take(Consumer<RuleSet> rules) throws InterruptedException {
    service = rules;
    member.start();
  }

  /** Gives the cluster the rules that have just passed here. */
  public void offerRules() {
    member.offer(editions.own());
  }

  @Override
  public void close() {
    member.close();
  }

  @Override
  public String toString() {
    return description;
  }
}
