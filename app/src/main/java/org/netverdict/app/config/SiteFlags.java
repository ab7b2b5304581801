package org.netverdict.app.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.yaml.YamlReader;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.state.State;
import org.netverdict.rules.CompiledRules;
import org.netverdict.rules.RuleCompiler;
import picocli.CommandLine.Option;

/** The options that say which site, rules and models a command judges with. */
public final class SiteFlags {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Default: netverdict.yaml in the working folder, if there.")
  @Nullable Path config;

  @Option(
      names = "--rules",
      paramLabel = "DIR",
      description = "The site's rules, laid over the shipped packs.")
  @Nullable Path rules;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Override one threshold, such as scan.d_thres=0.7.")
  Map<String, String> overrides = new LinkedHashMap<>();

  @Option(
      names = "--model",
      paramLabel = "ANALYSIS=FILE",
      description = "Use a model from \"model train\".")
  Map<String, Path> models = new LinkedHashMap<>();

  /** Returns the file that was named, else the default one if it is there. */
  public @Nullable Path configFile() {
    return config == null && Files.exists(Configuration.DEFAULT_FILE)
        ? Configuration.DEFAULT_FILE
        : config;
  }

  public @Nullable Path namedConfigFile() {
    return config;
  }

  public Configuration configuration() {
    return Configuration.forFiles(configFile());
  }

  public @Nullable Path rulesFolder(Configuration configuration) {
    return rules != null ? rules : configuration.rules().orElse(null);
  }

  public Map<String, String> overrides() {
    return overrides;
  }

  public Map<String, Path> models(Configuration configuration) {
    Map<String, Path> all = configuration.models();
    all.putAll(models);
    return all;
  }

  public RuleCompiler compiler(Configuration configuration) {
    return new RuleCompiler(new YamlReader(), configuration.site(), configuration.policy());
  }

  public CompiledRules rules(Configuration configuration) {
    return compiler(configuration).compile(rulesFolder(configuration), overrides);
  }

  public Pipeline pipeline(Configuration configuration, State state) {
    return new Pipeline(configuration.site(), state, rules(configuration), models(configuration));
  }
}
