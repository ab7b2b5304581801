package org.netverdict.rules.engine;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.drools.base.common.DroolsObjectInputStream;
import org.drools.base.common.DroolsObjectOutputStream;
import org.drools.kiesession.rulebase.InternalKnowledgeBase;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBaseConfiguration;
import org.kie.api.definition.KiePackage;
import org.kie.api.io.ResourceType;
import org.kie.api.runtime.KieSession;
import org.kie.api.runtime.rule.FactHandle;
import org.kie.internal.builder.KnowledgeBuilder;
import org.kie.internal.builder.KnowledgeBuilderFactory;
import org.kie.internal.conf.ConstraintJittingThresholdOption;
import org.kie.internal.io.ResourceFactory;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.rule.Decision;
import org.netverdict.core.rule.RuleId;
import org.netverdict.core.rule.Thresholds;

/** One pack in Drools. */
public final class FirstEngine {
  private static final String HEAD =
      "package org.netverdict.pack; import org.netverdict.core.facts.*; import org.netverdict.core.*; import org.netverdict.core.event.*; import java.util.*;"
          + " import static org.netverdict.core.Severity.*;"
          + " global org.netverdict.rules.engine.Verdicts verdicts; global org.netverdict.core.rule.Thresholds thresholds; ";

  private final String pack;
  private final String text;
  private final String file;
  private final Thresholds thresholds;
  private final Verdicts verdicts;
  private final Map<Class<?>, Boolean> used = new HashMap<>();
  private @Nullable KieSession session;

  public FirstEngine(String pack, String file, String text, Thresholds thresholds) {
    this.pack = pack;
    this.file = file;
    this.text = text;
    this.thresholds = thresholds;
    this.verdicts = new Verdicts(thresholds);
  }

  public boolean uses(Class<?> type) {
    return used.computeIfAbsent(
        type,
        unused -> Pattern.compile("\\b" + type.getSimpleName() + "\\s*\\(").matcher(text).find());
  }

  public List<Decision> fire(boolean prepare, List<?> facts) {
    List<?> wanted = facts.stream().filter(fact -> uses(fact.getClass())).toList();
    if (wanted.isEmpty() || (prepare && !text.contains("\"prepare\""))) {
      return List.of();
    }
    KieSession open = session != null ? session : open();
    session = null;
    verdicts.raised.clear();
    wanted.forEach(open::insert);
    if (prepare) {
      open.getAgenda().getAgendaGroup("prepare").setFocus();
    }
    open.fireAllRules(
        match -> {
          verdicts.rule = new RuleId(pack, match.getRule().getName());
          return true;
        });
    new ArrayList<FactHandle>(open.getFactHandles()).forEach(open::delete);
    session = open;
    return List.copyOf(verdicts.raised);
  }

  @SuppressWarnings("unchecked")
  private KieSession open() {
    PackageCache cache = PackageCache.ofUser();
    StringBuilder shapes = new StringBuilder();
    used.forEach(
        (type, yes) ->
            shapes.append(
                yes
                    ? Arrays.stream(type.getDeclaredMethods())
                        .map(String::valueOf)
                        .sorted()
                        .toList()
                    : ""));
    String key = Fingerprint.of(HEAD, text, shapes);
    try {
      byte[] bytes = cache.read(key).orElse(null);
      if (bytes == null) {
        KnowledgeBuilder builder = KnowledgeBuilderFactory.newKnowledgeBuilder();
        builder.add(
            ResourceFactory.newReaderResource(new StringReader(HEAD + text), "UTF-8"),
            ResourceType.DRL);
        if (builder.hasErrors()) {
          throw new UserError(file + ": " + builder.getErrors());
        }
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (DroolsObjectOutputStream out = new DroolsObjectOutputStream(buffer)) {
          out.writeObject(new ArrayList<>(builder.getKnowledgePackages()));
        }
        bytes = buffer.toByteArray();
        cache.write(key, bytes);
      }
      KieBaseConfiguration configuration =
          org.drools.core.impl.RuleBaseFactory.newKnowledgeBaseConfiguration();
      configuration.setOption(ConstraintJittingThresholdOption.get(-1));
      InternalKnowledgeBase base = KnowledgeBaseFactory.newKnowledgeBase(configuration);
      base.addPackages(
          (List<KiePackage>)
              new DroolsObjectInputStream(
                      new ByteArrayInputStream(bytes), getClass().getClassLoader())
                  .readObject());
      KieSession made = base.newKieSession();
      made.setGlobal("verdicts", verdicts);
      made.setGlobal("thresholds", thresholds);
      return made;
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
