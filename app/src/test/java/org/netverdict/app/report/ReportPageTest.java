package org.netverdict.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.netverdict.app.Cli;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class ReportPageTest {
  private static final int WIDE = 1400;
  private static final int NARROW = 380;

  @TempDir static Path folder;
  private static Browser browser;
  private static Path demo;

  @BeforeAll
  static void writeTheDemoAndStartTheBrowser() {
    demo = folder.resolve("demo.html");
    assertThat(Cli.run("demo", "--out", "-", "--report", demo).status()).isZero();
    browser = new Browser();
  }

  @AfterEach
  void thePageLoggedNoErrorAndFetchedNothing() throws IOException {
    assertThat(browser.complaints()).isEmpty();
  }

  @AfterAll
  static void stopTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theWorstIncidentComesFirstAndIsOpen() throws IOException {
    browser.open(demo, WIDE, "light");
    assertThat(browser.texts(".incident .badge")).startsWith("critical").endsWith("low");
    assertThat(browser.verdictWith("10.20.0.13")).contains("Rule that fired", "Evidence");
    browser.screenshot("overview");
  }

  @ParameterizedTest
  @CsvSource({
    "scan, congestion, 10.20.0.11, Round-trip time of each terminal",
    "nat, nat, 10.30.0.23, Probability of a NAT device",
    "ddos, attack, 10.0.0.5, Traffic to 10.0.0.5",
    "spot, access, 10.20.0.11, vote on where the problem lies",
    "situation, compromised, 10.20.0.13, State probabilities and forecast",
  })
  void eachAnalysisExplainsItsVerdictWithAPicture(
      String analysis, String outcome, String subject, String caption) throws IOException {
    browser.open(demo, WIDE, "light");
    browser.find("nav [value=" + analysis + "]").click();
    browser.find("#outcome [value=" + outcome + "]").click();
    browser.find("#search").sendKeys(subject);
    assertThat(browser.texts(".incident strong")).startsWith(subject + " " + outcome);
    browser.verdictWith(subject + " " + outcome);
    assertThat(browser.texts("#detail figcaption")).anyMatch(text -> text.contains(caption));
    browser.screenshot(analysis);
  }

  @Test
  void filtersCombineAndCanBeCleared() {
    browser.open(demo, WIDE, "light");
    List<String> all = browser.texts(".incident");
    browser.find("#severity [value='3']").click();
    assertThat(browser.texts(".incident .badge")).containsOnly("critical", "high");
    browser.find("#search").sendKeys("10.20.0.1");
    assertThat(browser.find("#count").getText()).isEqualTo("No verdict matches the filters.");
    browser.find("#reset").click();
    assertThat(browser.texts(".incident")).isEqualTo(all);
  }

  @Test
  void draggingOverTheTimelineChoosesAPeriod() {
    browser.open(demo, WIDE, "light");
    new Actions(browser.driver)
        .moveToElement(browser.find("#timeline .u-over"))
        .moveByOffset(150, 0)
        .clickAndHold()
        .moveByOffset(-400, 0)
        .release()
        .perform();
    browser.driver.executeAsyncScript("setTimeout(arguments[0])");
    assertThat(browser.texts(".incident time"))
        .isNotEmpty()
        .noneMatch(time -> time.contains("closed"));
  }

  @Test
  void healthyTerminalsAreDrawnThoughNotListed() {
    browser.open(demo, WIDE, "light");
    browser.find("#search").sendKeys("port_blocking 10.20.0.17");
    browser.verdictWith("10.20.0.17 port blocking");
    assertThat(browser.texts(".incident")).hasSize(1);
    assertThat(browser.driver.executeScript("return [...plots.values()].at(-1).data[0].length"))
        .isEqualTo(8L);
  }

  @Test
  void aNarrowDarkScreenWorksByKeyboardAlone() throws IOException {
    browser.open(demo, NARROW, "dark");
    browser.screenshot("narrow-list");
    browser.find("body").sendKeys("/");
    browser.driver.switchTo().activeElement().sendKeys("situation compromised", Keys.ARROW_DOWN);
    browser.verdictWith("10.20.0.13 compromised");
    browser.screenshot("narrow-verdict");
    browser.driver.switchTo().activeElement().sendKeys(Keys.ARROW_RIGHT);
    assertThat(browser.driver.switchTo().activeElement()).isEqualTo(browser.find("li #detail"));
    assertThat(
            browser.driver.executeScript(
                "return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(browser.find("body").getCssValue("background-color"))
        .isEqualTo("rgba(18, 21, 27, 1)");
  }

  @Test
  void markupInASignatureOrAHostNameShowsAsText() {
    String markup = "</script><img src=x onerror=alert(1)><!--<script>";
    Report report = new Report(markup);
    report.add(Verdicts.of(0, Subject.of(markup), Severity.HIGH, markup));
    browser.open(written(report), WIDE, "light");
    assertThat(browser.verdictWith("Evidence"))
        .contains(markup + " attacked", "signature\n" + markup);
    assertThat(browser.texts("h1, .incident .message"))
        .containsExactly("netverdict " + markup, markup);
    assertThat(browser.texts("img")).isEmpty();
  }

  @Test
  void anEmptyReportSaysSo() {
    browser.open(written(new Report("Verdicts")), WIDE, "light");
    assertThat(browser.find("#count").getText()).isEqualTo("There is nothing to report.");
  }

  @Test
  void fiftyThousandVerdictsAreAllSearchable() throws IOException {
    Report report = new Report("Verdicts");
    for (int i = 0; i < 50_000; i++) {
      report.add(
          Verdicts.of(
              i,
              Subject.of("10.1." + i / 250 + "." + i % 250),
              Severity.values()[i % 7 % 4],
              "The host was attacked by 203.0.113.66: \"ET WEB_SERVER Possible SQL Injection"
                  + " Attempt "
                  + i
                  + "\", aimed at an open port."));
    }
    browser.open(written(report), WIDE, "dark");
    browser.verdictWith("Evidence");
    System.out.println(
        "50,000 verdicts opened in "
            + browser.driver.executeScript("return Math.round(performance.now())")
            + " ms");
    assertThat(browser.find("#count").getText()).isEqualTo("50,000 incidents, 50,000 verdicts");
    browser.screenshot("large");
    browser.find("#search").sendKeys("10.1.199.249");
    assertThat(browser.verdictWith("10.1.199.249")).contains("Attempt 49999");
  }

  @Test
  void aRulesDiffUsesTheSamePage() throws IOException {
    Path page = folder.resolve("diff.html");
    Path rules = Files.createDirectory(folder.resolve("rules"));
    Files.writeString(
        rules.resolve("exceptions.yaml"),
        "- {analysis: situation, subject: 10.20.0.12, reason: a honeypot}");
    Cli diff =
        Cli.run(
            "rules",
            "diff",
            "--rules",
            rules,
            "--report",
            page,
            Cli.ROOT.resolve("sample-events/alert_fast.txt"));
    assertThat(diff.status()).as(diff.err()).isZero();
    browser.open(page, WIDE, "dark");
    browser.find("#change [value=removed]").click();
    assertThat(browser.verdictWith("10.20.0.12")).contains("removed");
    browser.screenshot("diff");
  }

  private static Path written(Report report) {
    Path page = folder.resolve("page.html");
    report.write(page);
    return page;
  }
}
