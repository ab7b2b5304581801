package org.netverdict.app.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.Browser.NARROW;
import static org.netverdict.app.Browser.WIDE;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.app.Browser;
import org.netverdict.app.Cli;
import org.netverdict.core.Severity;
import org.netverdict.core.Subject;
import org.netverdict.training.model.Evaluation;
import org.netverdict.training.model.MethodResult;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class ReportPageTest {
  private static final Path SAMPLES = Cli.ROOT.resolve("sample-events");

  @TempDir static Path folder;
  private static Browser browser;
  private static URI demo;

  @BeforeAll
  static void writeTheDemoAndStartTheBrowser() {
    browser = Browser.chromium();
    Path page = folder.resolve("demo.html");
    assertThat(Cli.run("demo", "--out", "-", "--report", page).status()).isZero();
    demo = page.toUri();
  }

  @AfterEach
  void thePageLoggedNoErrorAndFetchedNothing() {
    assertThat(browser.complaints()).isEmpty();
    assertThat(browser.texts("#detail .problem")).isEmpty();
  }

  @AfterAll
  static void stopTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theWorstIncidentIsOpenWithItsAttackersAndAlertsFirst() throws Exception {
    browser.open(demo + "#/?analysis=situation", WIDE, "light");
    assertThat(browser.texts(".row .badge")).startsWith("critical").endsWith("low");
    assertThat(browser.await("#detail", "10.20.0.13 compromised"))
        .containsSubsequence(
            "Attackers 203.0.113.66",
            "Alerts",
            "id check returned root",
            "State probabilities",
            "Rule that fired",
            "rules version");
    browser.screenshot("report");
  }

  @ParameterizedTest
  @CsvSource({
    "scan, 10.20.0.11 congested cell, Round-trip time of each terminal",
    "nat, 10.30.0.23 NAT device, Probability of a NAT device",
    "ddos, 10.0.0.5 flood, Traffic to 10.0.0.5",
    "spot, 10.20.0.11 slow in the access network, vote on where the problem lies",
    "traffic, 10.30.0.22 large upload, Bytes",
    "correlation, 10.20.0.0/24 congested by a flood, The incidents that it joins",
  })
  void eachAnalysisExplainsItsVerdictWithAPicture(String analysis, String title, String caption)
      throws Exception {
    browser.open(demo + "#/?analysis=" + analysis, WIDE, "light");
    open(title);
    assertThat(browser.texts("#detail figcaption")).anyMatch(text -> text.contains(caption));
    browser.screenshot("report-" + analysis);
  }

  @Test
  void aViewCanBeReloadedAndGoneBackAndForwardTo() throws Exception {
    browser.open(demo, WIDE, "light");
    List<String> all = browser.texts(".row");
    browser.click("#severity [value=high]");
    List<String> high = browser.texts(".row");
    assertThat(browser.texts(".row .badge")).containsOnly("critical", "high");
    assertThat(browser.texts("#analyses a"))
        .startsWith("All " + high.size())
        .noneMatch(tab -> tab.contains("NAT"));
    browser.find("#search").sendKeys("10.20.0.1");
    browser.await("#count", "No incident matches the filters.");
    browser.driver.navigate().refresh();
    browser.await("#count", "No incident matches the filters.");
    browser.driver.navigate().back();
    browser.await("#count", high.size() + " incidents");
    assertThat(browser.find("#search").getDomProperty("value")).isEmpty();
    browser.driver.navigate().back();
    browser.await("#count", all.size() + " incidents");
    assertThat(browser.find("#severity").getDomProperty("value")).isEmpty();
    browser.driver.navigate().forward();
    browser.await("#count", high.size() + " incidents");
    assertThat(browser.find("#severity").getDomProperty("value")).isEqualTo("high");
    browser.press("Clear filters");
    assertThat(browser.texts(".row")).isEqualTo(all);
  }

  @Test
  void aPeriodIsDraggedOrTypedAndKeepsItsTimelineWhenEmpty() throws Exception {
    browser.open(demo + "#/?order=oldest", WIDE, "light");
    assertThat(browser.texts(".row time")).map(time -> time.replace("from ", "")).isSorted();
    new Actions(browser.driver)
        .moveToElement(browser.find("#timeline .u-over"))
        .clickAndHold()
        .moveByOffset(-200, 0)
        .release()
        .perform();
    browser.await("#period", "Whole period");
    assertThat(browser.find("#from").getDomProperty("value")).startsWith("2027-01-02 14:4");
    browser.press("Whole period");
    browser.find("#from").sendKeys("14:43:46", Keys.TAB);
    browser.find("#to").sendKeys("2027-01-02 14:43", Keys.ENTER);
    browser.await("#count", "No incident matches");
    assertThat(browser.find("#to").getDomProperty("value")).isEqualTo("2027-01-02 14:43:59");
    assertThat(browser.find("#timeline canvas").isDisplayed()).isTrue();
  }

  @Test
  void hidingASeverityTakesItOutOfTheOtherBars() throws Exception {
    browser.open(demo, WIDE, "light");
    browser.click("#timeline [title='Hide low']");
    browser.click("#timeline [title='Hide medium']");
    assertThat(
            browser.strings(
                "return document.querySelector('#timeline nv-plot').chart.series.find(s => s.label"
                    + " == 'high').points.map(p => p.top - p.value)"))
        .containsOnly("0");
  }

  @Test
  void aFloodsPictureHasTheRateOfItsMessageAndHoveringGivesThatInterval() throws Exception {
    browser.open(demo + "#/?analysis=ddos", WIDE, "light");
    open("10.0.0.5 flood");
    String rate =
        browser.texts("#detail .message").getFirst().replaceAll(".*: ([\\d,]+) packets/s.*", "$1");
    assertThat(browser.texts("#detail .key"))
        .singleElement()
        .asString()
        .contains("in the message " + rate);

    browser.open(demo + "#/?analysis=situation", WIDE, "light");
    open("10.20.0.13 compromised");
    // Five seconds before a minute ends, the next minute's point is the nearest.
    List<String> expected =
        browser.strings(
            """
            const plot = document.querySelector('#detail nv-plot'), over = plot.querySelector('.u-over');
            const { range, series: [{ points: [{ from, value }] }] } = plot.chart, box = over.getBoundingClientRect();
            over.dispatchEvent(new MouseEvent('mouseenter'));
            over.dispatchEvent(new MouseEvent('mousemove', { bubbles: true, clientY: box.top + 5,
              clientX: box.left + box.width * (from + 55000 - range[0]) / (range[1] - range[0]) }));
            return [new Date(from).toISOString().slice(11, 19) + ' to', 'situation ' + Number(value.toPrecision(3))];
            """);
    assertThat(browser.await("#detail .key", expected.getFirst())).contains(expected);
  }

  @Test
  void aScansPictureHasTheHealthyTerminalsAndTheOneThatIsSilent() throws Exception {
    browser.open(demo + "#/?outcome=no_connection", WIDE, "light");
    browser.await("#detail", "10.20.0.18 gave no round-trip time");
    assertThat(browser.strings("return document.querySelector('#detail nv-plot').chart.x.names"))
        .hasSize(8)
        .contains("10.20.0.18");
    browser.screenshot("report-no-connection");
  }

  @Test
  void aCorrelationLeadsToWhatItJoinsAndAnAddressToItsHost() throws Exception {
    browser.open(demo + "#/?outcome=compromised_host_floods", WIDE, "dark");
    assertThat(browser.texts(".joined strong"))
        .containsExactly("10.20.0.13 compromised", "10.20.0.13 flood");
    browser.click(".joined a");
    browser.await("#detail h2", "10.20.0.13 compromised");
    browser.click(".parties a");
    browser.await("#host", "Host 10.20.0.13");
    assertThat(browser.texts("#incidents strong"))
        .contains("10.20.0.13 flood")
        .doesNotContain("10.30.0.23 NAT device");
    browser.screenshot("report-host");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nikto", "1000003"})
  void aSignatureThatNoMessageNamesIsFound(String words) throws Exception {
    browser.open(demo + "#/?analysis=situation&q=" + words, WIDE, "light");
    assertThat(browser.await("#detail", "Alerts")).contains("Nikto");
  }

  @Test
  void onAPhoneAVerdictIsOpenedAndClosedByKeyboardOrTouch() throws Exception {
    browser.open(demo, NARROW, "dark");
    browser.screenshot("report-phone");
    browser.type("/", "situation compromised");
    browser.type(Keys.ARROW_DOWN, Keys.ARROW_RIGHT);
    browser.await("#detail", "10.20.0.13 compromised");
    browser.screenshot("report-phone-verdict");
    browser.type(Keys.ESCAPE);
    assertThat(browser.texts("#detail")).isEmpty();
    browser.type(Keys.ENTER);
    browser.click("#back");
    assertThat(browser.texts("#detail")).isEmpty();
    assertThat(browser.find("body").getCssValue("background-color"))
        .isEqualTo("rgba(18, 21, 27, 1)");
  }

  @Test
  void thePageSaysWhatWasReadAssumedAndRejected() throws Exception {
    Path log = folder.resolve("damaged.txt");
    Files.writeString(
        log,
        Files.readString(SAMPLES.resolve("alert_fast.txt")) + "01/02-14:59:00.000000 [**] [1:\n");
    Path page = folder.resolve("damaged.html");
    assertThat(Cli.run("analyze", log, "--report", page).status()).isOne();
    browser.open(page.toUri(), WIDE, "light");
    browser.await("#rejected", "damaged.txt: 1 record");
    browser.click("#notes summary");
    assertThat(browser.await("#notes", "Read")).contains("(snort): 67 alerts", "are read as UTC");
    browser.screenshot("report-notes");
  }

  @Test
  void markupInAnyFieldStaysText() throws Exception {
    String markup = "</script><img src=x onerror=alert(1)><!--<script>";
    Report report = new Report(markup);
    report.note(markup, List.of(markup));
    report.add(Verdicts.of(0, Subject.of(markup), Severity.HIGH, markup));
    browser.open(written(report), WIDE, "light");
    assertThat(browser.await("#detail", "Evidence"))
        .contains(markup + " attacked", "signature " + markup);
    assertThat(browser.texts("h1, .row .message")).containsExactly("netverdict " + markup, markup);
    assertThat(browser.texts("img")).isEmpty();
  }

  @Test
  void anEmptyReportSaysSo() throws Exception {
    browser.open(written(new Report("Verdicts")), WIDE, "light");
    browser.await("#count", "There is no incident.");
  }

  @Test
  void fiftyThousandVerdictsAreAllSearchable() throws Exception {
    Report report = new Report("Verdicts");
    for (int i = 0; i < 50_000; i++) {
      Subject host = Subject.of("10.1." + i / 250 + "." + i % 250);
      report.add(Verdicts.of(i, host, Severity.values()[i % 7 % 4], "SQL Injection Attempt " + i));
    }
    browser.open(written(report), WIDE, "dark");
    browser.await("#count", "50,000 incidents");
    browser.find("#search").sendKeys("10.1.199.249");
    browser.await("#detail", "Attempt 49999");
  }

  @Test
  void aDiffHasTotalsAndShadesAFloodUntilItsUnchangedEnd() throws Exception {
    Path rules = Files.createDirectory(folder.resolve("rules"));
    Files.writeString(rules.resolve("thresholds.yaml"), "ddos: {critical_rate: 500}\n");
    browser.open(diff("netflow.pcap", "--rules", rules), WIDE, "light");
    assertThat(browser.await("#comparison", "0 added, 0 removed"))
        .contains("+ddos: {critical_rate: 500}");
    assertThat(browser.texts(".row .changed"))
        .first()
        .asString()
        .contains("severity high → critical");
    assertThat(
            browser.strings(
                "return document.querySelector('#detail nv-plot').chart.shade.map(t => new"
                    + " Date(t).toISOString())"))
        .containsExactly("2027-01-02T14:46:50.000Z", "2027-01-02T14:47:52.000Z");
    browser.screenshot("diff");
    browser.press("See it under the old rules");
    assertThat(browser.await("#detail", "under the old rules")).contains("high 10.0.0.5 flood");
  }

  @Test
  void aFloodWhoseEndMovesIsDrawnOnce() throws Exception {
    browser.open(
        diff("netflow.pcap", "--set", "ddos.end_after_s=30") + "#/?q=on+10.0.0.5+ended",
        WIDE,
        "dark");
    browser.await("#comparison", "--set ddos.end_after_s=30");
    assertThat(
            browser.strings(
                "return document.querySelector('#detail nv-plot').chart.series.find(s => s.label =="
                    + " 'flood').points.map(p => p.from)"))
        .isNotEmpty()
        .doesNotHaveDuplicates()
        .isSorted();
    browser.screenshot("diff-flood");
  }

  @Test
  void aRemovedVerdictIsDrawnAmongTheOldSidesTerminalsAlone() throws Exception {
    browser.open(
        diff(
                "cell-healthy.xml",
                SAMPLES.resolve("cell-congested.xml"),
                "--set",
                "scan.noise_ms=5000")
            + "#/?change=removed&outcome=congestion",
        WIDE,
        "light");
    browser.await("#detail", "Only the old rules gave this verdict");
    assertThat(
            browser.strings(
                "return document.querySelector('#detail nv-plot').chart.series.map(s => s.label + '"
                    + " ' + s.points.length)"))
        .contains("slower 7")
        .noneMatch(series -> series.startsWith("as usual"));
  }

  @Test
  void anEvaluationIsDrawnWithTheSameCharts() throws Exception {
    List<MethodResult.ClassResult> classes =
        Stream.of("<b>port_blocking</b>", "no_connection", "congestion", "low_snr")
            .map(name ->
                new MethodResult.ClassResult(
                    name,
                    10,
                    0.9,
                    0.7,
                    0.8,
                    0.95,
                    List.of(
                        new MethodResult.RocPoint(0, 0),
                        new MethodResult.RocPoint(0, 0.7),
                        new MethodResult.RocPoint(name.length() / 40.0, 1),
                        new MethodResult.RocPoint(1, 1))))
            .toList();
    List<List<Long>> confusion =
        IntStream.range(0, 4)
            .mapToObj(
                row -> IntStream.range(0, 4).mapToObj(column -> row == column ? 7L : 1L).toList())
            .toList();
    Path page = folder.resolve("evaluation.html");
    EvaluationPage.write(
        new Evaluation(
            "scan",
            List.of("40 rows."),
            List.of(new MethodResult("LDA", false, "", 0.7, 0.7, 0.8, classes, confusion)),
            List.of()),
        page);
    browser.open(page.toUri(), WIDE, "light");
    browser.await("nv-plot .key", "<b>port_blocking</b>, AUC 0.950");
    assertThat(browser.texts(".matrix tr")).contains("congestion 1 1 7 1");
    browser.screenshot("evaluation");
    browser.show(NARROW, "dark");
    browser.screenshot("evaluation-phone");
  }

  private static void open(String title) throws Exception {
    browser.click(
        "#incidents li:nth-child("
            + (browser.texts("#incidents strong").indexOf(title) + 1)
            + ") a");
    browser.await("#detail h2", title);
  }

  private static URI diff(String sample, Object... more) {
    Path page = folder.resolve("diff.html");
    Cli diff =
        Cli.run(
            Stream.concat(
                    Stream.of("rules", "diff", "--report", page, SAMPLES.resolve(sample)),
                    Stream.of(more))
                .toArray());
    assertThat(diff.status()).as(diff.err()).isZero();
    return page.toUri();
  }

  private static URI written(Report report) {
    Path page = folder.resolve("page.html");
    report.write(page);
    return page.toUri();
  }
}
