package org.netverdict.rules.engine;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.drools.base.common.DroolsObjectInputStream;
import org.drools.base.common.DroolsObjectOutputStream;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.kiesession.rulebase.InternalKnowledgeBase;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.kie.api.KieBase;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.definition.KiePackage;
import org.kie.api.io.ResourceType;
import org.kie.internal.builder.KnowledgeBuilder;
import org.kie.internal.builder.KnowledgeBuilderError;
import org.kie.internal.builder.KnowledgeBuilderFactory;
import org.kie.internal.conf.ConstraintJittingThresholdOption;
import org.kie.internal.io.ResourceFactory;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.rules.lang.DrlReader;
import org.netverdict.rules.lang.Program;
import org.netverdict.rules.lang.Rule;
import org.netverdict.rules.lang.Vocabulary;

/** Has Drools compile a program, or takes the result from the cache. */
public final class DroolsCompiler {
  /** Raised when the generated code would link differently to this module's own classes. */
  private static final int FORMAT = 1;

  private static final PackageCache CACHE = PackageCache.ofUser();

  /** What was loaded before, so that a reload loads only what changed. */
  private static final Map<String, SoftReference<KieBase>> LOADED = new ConcurrentHashMap<>();

  static {
    // Constraints stay interpreted: their compiled forms differ in corners, and arrive at no fixed
    // time.
    System.setProperty("mvel2.disable.jit", "true");
  }

  private DroolsCompiler() {}

  /** Returns the compiled rules, or throws {@link UserError} with the rules at fault. */
  static KieBase compile(Program program, List<Rule> rules) {
    String build =
        FORMAT
            + " "
            + KieBase.class.getPackage().getImplementationVersion()
            + " "
            + Runtime.version().feature();
    String key = Fingerprint.of(build, program.fingerprint());
    KieBase base = LOADED.getOrDefault(key, new SoftReference<>(null)).get();
    if (base == null) {
      byte[] compiled = CACHE.read(key).orElse(null);
      if (compiled == null) {
        compiled = serialise(build(program, rules));
        CACHE.write(key, compiled);
      }
      base = load(compiled);
      LOADED.values().removeIf(loaded -> loaded.refersTo(null));
      LOADED.put(key, new SoftReference<>(base));
    }
    return base;
  }

  /** Compiles a small rule past the cache, so that the first real compilation is quick. */
  public static void warmUp(Vocabulary vocabulary) {
    String text =
        "rule a when $a : AlertGroup(destinationPort == 1, countLastMinute > 1) then"
            + " verdicts.raise('a', $a); end";
    List<Rule> rules =
        new DrlReader("", vocabulary, Map.of(), new Problems()).read(Map.of("", text));
    load(serialise(build(new Program(rules), rules)));
  }

  @SuppressWarnings({"unchecked", "BanSerializableRead"})
  private static KieBase load(byte[] compiled) {
    KieBaseConfiguration configuration = RuleBaseFactory.newKnowledgeBaseConfiguration();
    configuration.setOption(ConstraintJittingThresholdOption.get(-1));
    InternalKnowledgeBase base = KnowledgeBaseFactory.newKnowledgeBase(configuration);
    try (DroolsObjectInputStream in =
        new DroolsObjectInputStream(
            new ByteArrayInputStream(compiled), DroolsCompiler.class.getClassLoader())) {
      base.addPackages((List<KiePackage>) in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot load the compiled rules", e);
    }
    return base;
  }

  private static List<KiePackage> build(Program program, List<Rule> rules) {
    KnowledgeBuilder builder = KnowledgeBuilderFactory.newKnowledgeBuilder();
    builder.add(
        ResourceFactory.newReaderResource(new StringReader(program.drl()), "UTF-8"),
        ResourceType.DRL);
    Problems problems = new Problems();
    for (KnowledgeBuilderError error : builder.getErrors()) {
      int number = program.ruleOn(error.getLines().length == 0 ? 0 : error.getLines()[0]);
      Rule rule = rules.get(number >= 0 && number < rules.size() ? number : 0);
      String reason =
          error
              .getMessage()
              .replaceAll("\\S*\\.java \\(\\d+:\\d+\\) : |Rule Compilation error|\\$?\\bv_", "")
              .strip();
      problems.add(
          rule.place(),
          (number < 0 ? "a function or rule of this pack" : "this rule")
              + " cannot be compiled: "
              + Words.printable(reason.lines().findFirst().orElse("")));
    }
    problems.throwIfAny();
    return new ArrayList<>(builder.getKnowledgePackages());
  }

  private static byte[] serialise(List<KiePackage> packages) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DroolsObjectOutputStream out = new DroolsObjectOutputStream(bytes)) {
      out.writeObject(packages);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
