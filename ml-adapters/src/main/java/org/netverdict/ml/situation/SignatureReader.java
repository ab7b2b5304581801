package org.netverdict.ml.situation;

import java.util.Arrays;
import java.util.Set;
import org.netverdict.core.event.ClassTypes;
import org.netverdict.core.event.IdsAlert.Direction;
import org.netverdict.core.event.RuleMetadata;
import org.netverdict.core.event.Signature;
import org.netverdict.core.facts.AlertType;

/** Joins what a rule says of itself with what the model estimates. What is said comes first. */
final class SignatureReader {
  /** An estimate less sure than this is not used. */
  private static final double SURE = 0.8;

  private static final Set<String> MINOR = Set.of("informational", "minor", "audit");
  private static final Set<String> MAJOR = Set.of("major", "critical");

  /** What the table of alert kinds is told, and the way that the rule's packets probably go. */
  record Result(AlertType.Estimate estimate, Direction flow) {}

  private final SignatureModel model;
  private final MalwareNames names;

  SignatureReader(SignatureModel model) {
    this.model = model;
    this.names = new MalwareNames(model.ordinaryWords());
  }

  Result read(Signature signature) {
    RuleMetadata said = signature.metadata();
    SignatureText text = SignatureText.of(signature.name());
    double[] chances = model.probabilities(text.features(signature.classification()));
    if (text.category().isEmpty() && !ClassTypes.isStandard(signature.classification())) {
      // Host agents and other products word their alerts in ways that the model never saw.
      Arrays.fill(chances, 0.5);
    }
    Direction flow =
        said.flow() != Direction.UNKNOWN
            ? said.flow()
            : ifSure(
                chances[SignatureModel.REPLY],
                Direction.TO_CLIENT,
                Direction.TO_SERVER,
                Direction.UNKNOWN);
    String family = names.in(text);
    double minor =
        MINOR.contains(said.severity())
            ? 1
            : MAJOR.contains(said.severity())
                ? 0
                : text.category().isEmpty() ? 0.5 : chances[SignatureModel.MINOR];
    return new Result(
        new AlertType.Estimate(
            text.category(),
            family.isEmpty() ? said.family().replace('_', ' ') : family,
            side(said, chances[SignatureModel.CLIENT]),
            minor),
        flow);
  }

  private static String side(RuleMetadata said, double client) {
    if (!said.home().isEmpty() && said.flow() != Direction.UNKNOWN) {
      boolean sends = said.home().equals(RuleMetadata.SOURCE);
      return sends == (said.flow() == Direction.TO_SERVER)
          ? SignatureKind.CLIENT
          : SignatureKind.SERVER;
    }
    String target = said.attackTarget();
    boolean server = target.endsWith("Server") && !target.contains("Client");
    return ifSure(
        client, SignatureKind.CLIENT, SignatureKind.SERVER, server ? SignatureKind.SERVER : "");
  }

  private static <T> T ifSure(double chance, T yes, T no, T otherwise) {
    return chance >= SURE ? yes : chance <= 1 - SURE ? no : otherwise;
  }
}
