package org.netverdict.routes.delivery;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.netverdict.core.Words;
import org.netverdict.core.config.Section;
import org.netverdict.core.output.Deadline;

/** A site's own Camel YAML routes, in a Camel context of their own. For one thread. */
public final class RouteFile implements AutoCloseable {
  private static final String COMPONENTS = "direct, file, http, https, kafka, log and netty";
  private static final Pattern SCHEME = Pattern.compile("([a-z][a-z0-9+-]*):");
  private static final Duration LONGEST_HANDOVER = Duration.ofSeconds(60);

  private final Path file;
  private final String entrance;
  private @Nullable ProducerTemplate producer;

  /**
   * Checks the file under the key {@code routes}, and reports mistakes to the section. Nothing
   * starts yet.
   */
  public RouteFile(Section settings, String entrance) {
    this.file = settings.path("routes").orElse(settings.folder());
    this.entrance = entrance;
    try {
      CamelContext camel = load();
      try {
        requireComponents(camel, file);
      } finally {
        camel.stop();
      }
    } catch (IOException e) {
      settings.problem("routes", UserError.reason(e));
    }
  }

  /** Starts the routes, unless they run. */
  public void start() throws IOException {
    if (producer == null) {
      CamelContext camel = load();
      try {
        camel.start();
      } catch (RuntimeException e) {
        camel.stop();
        throw failure(this + " cannot start", e);
      }
      producer = camel.createProducerTemplate();
    }
  }

  /** Sends JSON text through the routes, and returns when they are done with it. */
  public void send(String json, Map<String, String> headers) throws IOException {
    start();
    ProducerTemplate started = requireNonNull(producer);
    Exception failure;
    try {
      failure =
          Deadline.within(
                  LONGEST_HANDOVER,
                  () ->
                      started.send(
                          entrance,
                          exchange -> {
                            exchange.getIn().setBody(json);
                            exchange.getIn().setHeader(Exchange.CONTENT_TYPE, "application/json");
                            headers.forEach(exchange.getIn()::setHeader);
                          }))
              .getException();
    } catch (InterruptedIOException e) {
      failure = e;
    }
    if (failure != null) {
      throw failure(this + " failed", failure);
    }
  }

  @Override
  public void close() {
    if (producer != null) {
      producer.getCamelContext().stop();
      producer = null;
    }
  }

  @Override
  public String toString() {
    return "the routes in " + file;
  }

  /** Reads the routes without starting any. */
  private CamelContext load() throws IOException {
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
                .anyMatch(route -> route.getEndpointUrl().replace("//", "").equals(entrance));
    if (!entered) {
      throw new IOException(file + " has no route from \"" + entrance + "\"");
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
}
