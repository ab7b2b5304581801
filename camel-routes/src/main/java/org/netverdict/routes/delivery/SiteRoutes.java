package org.netverdict.routes.delivery;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.EndpointRequiredDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Deadline;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;

/**
 * The output that hands each verdict, as JSON text, to a site's own Camel YAML routes at {@code
 * direct:verdicts}. Each file gets a Camel context of its own.
 */
public final class SiteRoutes implements OutputType {
  private static final String ENTRANCE = "direct:verdicts";
  private static final String COMPONENTS = "direct, file, http, https, kafka, log and netty";
  private static final Pattern SCHEME = Pattern.compile("([a-z][a-z0-9+-]*):");
  private static final Duration LONGEST_HANDOVER = Duration.ofSeconds(60);

  private final Function<Verdict, String> json;

  public SiteRoutes(Function<Verdict, String> json) {
    this.json = json;
  }

  @Override
  public String key() {
    return "routes";
  }

  @Override
  public Output configure(Section settings) {
    Path file = settings.path(key()).orElse(settings.folder());
    try {
      CamelContext camel = load(file);
      try {
        requireComponents(camel, file);
      } finally {
        camel.stop();
      }
    } catch (IOException e) {
      settings.problem(key(), UserError.reason(e));
    }
    return new RoutesOutput(file);
  }

  /** Reads the routes without starting any. */
  private static CamelContext load(Path file) throws IOException {
    CamelContext camel = new DefaultCamelContext(false);
    camel.getShutdownStrategy().setTimeout(1);
    try {
      String name = file.getFileName().toString().replace('.', '-') + ".yaml";
      PluginHelper.getRoutesLoader(camel)
          .loadRoutes(ResourceHelper.fromBytes(name, Files.readAllBytes(file)));
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + UserError.reason(e), e);
    } catch (Exception e) {
      throw failure(file + " is not a Camel YAML route file", e);
    }
    boolean entered =
        ((DefaultCamelContext) camel)
            .getRouteDefinitions().stream()
                .anyMatch(route -> route.getEndpointUrl().replace("//", "").equals(ENTRANCE));
    if (!entered) {
      throw new IOException(file + " has no route from \"" + ENTRANCE + "\"");
    }
    return camel;
  }

  /** Builds the routes, which finds a missing component, language or option, and starts nothing. */
  private static void requireComponents(CamelContext camel, Path file) throws IOException {
    try {
      for (String uri : uris(camel)) {
        Matcher scheme = SCHEME.matcher(uri);
        if (scheme.lookingAt() && camel.getComponent(scheme.group(1), true, false) == null) {
          throw new IOException(
              file
                  + " needs the Camel component "
                  + Words.quoted(scheme.group(1))
                  + ", which is not at hand; these are: "
                  + COMPONENTS);
        }
      }
      camel.init();
    } catch (RuntimeException e) {
      throw failure("the routes in " + file + " cannot be built", e);
    }
  }

  /** Returns the addresses in the routes, also those that are completed for each verdict. */
  private static List<String> uris(CamelContext camel) {
    List<String> uris = new ArrayList<>();
    for (RouteDefinition route : ((DefaultCamelContext) camel).getRouteDefinitions()) {
      uris.add(route.getEndpointUrl());
      for (Object step :
          ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), Object.class)) {
        switch (step) {
          case ToDynamicDefinition to -> uris.add(to.getUri());
          case EndpointRequiredDefinition to -> uris.add(to.getEndpointUri());
          default -> {}
        }
      }
    }
    uris.removeIf(Objects::isNull);
    return uris;
  }

  private static IOException failure(String what, Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    // Camel's messages quote endpoint addresses, whose paths and parameters may be secrets.
    String reason =
        Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName())
            .replaceAll("\\?\\S+|(?<=//)[^/\\s]+@", "")
            .replaceAll("(https?://[^/\\s]+)\\S*", "$1")
            .replaceAll("\\s+", " ");
    return new IOException(what + ": " + reason.strip(), failure);
  }

  private final class RoutesOutput implements Output {
    private final Path file;
    private @Nullable ProducerTemplate producer;
    private String lastHandedOver = "";

    RoutesOutput(Path file) {
      this.file = file;
    }

    @Override
    public void check() throws IOException {
      producer();
    }

    @Override
    public String checked() {
      return "the routes in " + file + " start; no verdict was sent through them";
    }

    @Override
    public List<Refusal> deliver(List<Verdict> verdicts) throws IOException {
      int next = verdicts.stream().map(Verdict::id).toList().indexOf(lastHandedOver) + 1;
      for (Verdict verdict : verdicts.subList(next, verdicts.size())) {
        Exception failure = handOver(verdict);
        if (failure != null) {
          throw failure("the routes in " + file + " failed", failure);
        }
        lastHandedOver = verdict.id();
      }
      lastHandedOver = "";
      return List.of();
    }

    @Override
    public void close() {
      if (producer != null) {
        producer.getCamelContext().stop();
        producer = null;
      }
    }

    private @Nullable Exception handOver(Verdict verdict) throws IOException {
      ProducerTemplate started = producer();
      try {
        return Deadline.within(
                LONGEST_HANDOVER, () -> started.send(ENTRANCE, to -> fill(to, verdict)))
            .getException();
      } catch (InterruptedIOException e) {
        return e;
      }
    }

    private void fill(Exchange exchange, Verdict verdict) {
      exchange.getIn().setBody(json.apply(verdict));
      exchange.getIn().setHeader(Exchange.CONTENT_TYPE, "application/json");
      exchange.getIn().setHeader("id", verdict.id());
      exchange.getIn().setHeader("analysis", verdict.analysis());
      exchange.getIn().setHeader("outcome", verdict.outcome());
      exchange.getIn().setHeader("severity", verdict.severity().toString());
      exchange.getIn().setHeader("subject", verdict.subject().toString());
    }

    private ProducerTemplate producer() throws IOException {
      if (producer == null) {
        CamelContext camel = load(file);
        try {
          camel.start();
        } catch (RuntimeException e) {
          camel.stop();
          throw failure("the routes in " + file + " cannot start", e);
        }
        producer = camel.createProducerTemplate();
      }
      return producer;
    }
  }
}
