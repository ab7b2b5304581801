package org.netverdict.app.embedding;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Chunk;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Source;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.RuleCompiler;

/**
 * Judges each message of Snort alerts that is sent to direct:alerts, inside your own Camel context.
 */
public final class VerdictRoutes extends RouteBuilder {
  private final State state = State.inMemory();
  private final RuleSet rules =
      new RuleCompiler(new YamlReader(), Site.DEFAULT).compile(null, Map.of());
  private final Pipeline pipeline = new Pipeline(Site.DEFAULT, state, rules, Map.of());
  private final Reading reading = new Reading(rejection -> log.warn("{}", rejection));
  private final Decoder decoder =
      Formats.named("snort")
          .decoder(new Source("ids", Instant.now(), true, ReadOptions.NONE, state, reading))
          .orElseThrow();

  @Override
  public void configure() {
    from("direct:alerts").process(this::judge).split(body()).to("direct:verdicts");
  }

  // A pipeline serves one thread at a time.
  private synchronized void judge(Exchange exchange) {
    List<Event> events = new ArrayList<>();
    ByteBuffer bytes = ByteBuffer.wrap(exchange.getIn().getBody(byte[].class));
    decoder.decode(bytes, new Chunk(0, true, null, Instant.now()), events::add);
    List<Verdict> verdicts = new ArrayList<>(pipeline.accept(events).verdicts());
    verdicts.addAll(pipeline.settle().verdicts());
    verdicts.removeIf(Verdict::quiet);
    exchange.getIn().setBody(verdicts);
  }
}
