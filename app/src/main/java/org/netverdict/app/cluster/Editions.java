package org.netverdict.app.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.netverdict.cluster.CompiledEdition;
import org.netverdict.cluster.Edition;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Site;
import org.netverdict.core.UserError;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.rules.LiveRules;
import org.netverdict.rules.RuleFiles;

/** Turns this member's rules and models into an edition, and any edition into rules and models. */
final class Editions {
  private final LiveRules live;
  private final Map<String, String> overrides;
  private final Map<String, byte[]> ownModels = new TreeMap<>();
  private final Site site;
  private final Path folder;

  /** Checks this member's models. Those of editions are kept in the folder while it runs. */
  Editions(
      LiveRules live,
      Map<String, String> overrides,
      Map<String, Path> models,
      Site site,
      Path folder) {
    this.live = live;
    this.overrides = overrides;
    this.site = site;
    this.folder = folder;
    new Pipeline(site, State.inMemory(), live.current(), models).settle();
    try (Stream<Path> stale = Files.list(Files.createDirectories(folder))) {
      stale.map(Path::toFile).forEach(File::delete);
      for (Map.Entry<String, Path> model : models.entrySet()) {
        ownModels.put(model.getKey(), Files.readAllBytes(model.getValue()));
      }
    } catch (IOException e) {
      throw UserError.cannot("copy the models to " + folder, e);
    }
  }

  Edition own() {
    return Edition.of(live.files().rules(), overrides, ownModels);
  }

  /** Compiles for the workers' threads, and for the service's, whose copy the consumer gets. */
  CompiledEdition print(Edition edition, int threads, Consumer<RuleSet> service) {
    RuleFiles files = RuleFiles.of("cluster", edition.rules());
    Supplier<RuleSet> compile = () -> live.copy(files, edition.overrides());
    Map<String, Path> models = new TreeMap<>();
    edition.models().forEach((analysis, bytes) -> models.put(analysis, keep(bytes)));
    RuleSet rules = compile.get();
    if (threads > 0) {
      new Pipeline(site, State.inMemory(), rules, models).warmUp();
    }
    CompiledEdition compiled =
        new CompiledEdition(edition, rules.version(), models, compile, threads);
    service.accept(rules);
    return compiled;
  }

  private Path keep(byte[] model) {
    Path file = folder.resolve(Fingerprint.ofBytes(model) + ".model");
    try {
      if (!Files.exists(file)) {
        Files.move(Files.write(folder.resolve("draft"), model), file);
      }
      return file;
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }
}
