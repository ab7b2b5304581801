package org.netverdict.app.console;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.netverdict.app.api.Api;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.ApiJson;
import org.netverdict.app.api.Operation;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.app.config.Configuration;
import org.netverdict.app.console.drafts.Draft;
import org.netverdict.app.console.drafts.DraftOperations;
import org.netverdict.app.console.drafts.Drafts;
import org.netverdict.app.console.drafts.EditOperations;
import org.netverdict.app.console.drafts.Recording;
import org.netverdict.app.console.drafts.Reviewer;
import org.netverdict.app.console.drafts.RuleFolder;
import org.netverdict.app.console.drafts.Versions;
import org.netverdict.app.rules.WorkflowDiff;
import org.netverdict.app.service.ServiceSettings;
import org.netverdict.connectors.incident.LabelFile;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Action;
import org.netverdict.core.incident.Workflow;
import org.netverdict.routes.ListenAddress;
import org.netverdict.routes.service.Service;
import org.netverdict.routes.service.Status;
import org.netverdict.routes.web.WebApplication;
import org.netverdict.rules.RuleHistory;

/** The console of a running service: its logins, its API, and what it keeps for them. */
public final class Console implements AutoCloseable {
  /**
   * The service's state, and counters that tell a page when to load again.
   *
   * @param fourEyes whether a draft needs a second person
   * @param revision rises with every change of an incident or action
   * @param rulesRevision changes with the rules in force, their versions and the drafts
   */
  record Overview(
      User user,
      List<String> analysts,
      boolean fourEyes,
      long revision,
      String rulesRevision,
      long proposedActions,
      long submittedDrafts,
      List<String> problems,
      Status service) {}

  private final Service service;
  private final Workflow workflow;
  private final RuleFolder folder;
  private final Versions versions;
  private final Drafts drafts;
  private final List<String> analysts;
  private final WebApplication application;

  /** Must be made before the service runs. Throws {@link UserError}. */
  public Console(
      ConsoleSettings settings,
      ListenAddress address,
      Configuration configuration,
      Service service,
      Workflow workflow,
      RuleFolder folder,
      Consumer<String> log) {
    Path stateFolder = ServiceSettings.stateFolder(configuration);
    this.service = service;
    this.workflow = workflow;
    this.folder = folder;
    Map<String, User> tokens =
        settings.tokens().isEmpty()
            ? Map.of(OwnerToken.readOrMake(stateFolder), OwnerToken.OWNER)
            : settings.tokens();
    analysts =
        tokens.values().stream()
            .filter(user -> user.role().includes(UserRole.ANALYST))
            .map(User::name)
            .toList();
    Recording recording = new Recording();
    RecentResults recent = new RecentResults();
    service.observe(recording::add, recent::add);
    Path own = stateFolder.resolve("console");
    versions = new Versions(own.resolve("versions"), folder, log);
    drafts = new Drafts(own.resolve("drafts"), folder, versions, analysts.size() > 1);
    IncidentOperations incidents =
        new IncidentOperations(workflow, folder.compiler().site(), recent);
    Reviewer reviewer =
        new Reviewer(
            folder,
            recording,
            (live, drafted) ->
                new WorkflowDiff(configuration, live, drafted, LabelFile.inFolder(stateFolder)));
    List<Operation<?, ?>> operations = new ArrayList<>(incidents.all());
    operations.add(
        Operation.get(
            "/status",
            "Who is logged in, and the health of inputs and outputs",
            Operation.Nothing.class,
            Overview.class,
            (user, _) -> overview(user)));
    operations.addAll(new RuleOperations(folder, new RuleHistory(stateFolder)).all());
    operations.addAll(new EditOperations(folder, drafts, incidents::incident).all());
    operations.addAll(new DraftOperations(folder, drafts, reviewer, versions).all());
    application =
        new ConsoleApplication(
            settings,
            address,
            new Logins(tokens, InstantSource.system(), log),
            new Api(operations),
            log);
    versions.watch();
  }

  /** Returns what stands on the console's paths where it may not be served. */
  public static WebApplication withheld(String reason) {
    return WebApplication.refusing(
        ConsoleApplication.PATHS, ApiJson.reply(new ApiError(403, reason)));
  }

  public WebApplication application() {
    return application;
  }

  @Override
  public void close() {
    versions.close();
  }

  private Overview overview(User user) {
    Status status = service.status();
    return new Overview(
        user,
        analysts,
        drafts.needSecondPerson(),
        workflow.revision(),
        Fingerprint.of(
            folder.inForce().version(),
            System.identityHashCode(folder.live().files()),
            status.rulesRefused(),
            versions.latest(),
            drafts.revision()),
        workflow.actions().stream()
            .filter(action -> action.status() == Action.Status.PROPOSED)
            .count(),
        drafts.all().stream().filter(Draft::isSubmitted).count(),
        status.problems(),
        status);
  }
}
