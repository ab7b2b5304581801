package org.netverdict.app.rules;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.rules.cases.CaseRunner;

/** Writes the results of test cases in the XML that build servers read. */
final class JunitReport {
  private JunitReport() {}

  static void write(List<CaseRunner.Result> results, Path file) {
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "netverdict rules");
      xml.writeAttribute("tests", Integer.toString(results.size()));
      xml.writeAttribute(
          "failures",
          Long.toString(results.stream().filter(result -> !result.failures().isEmpty()).count()));
      xml.writeAttribute("errors", "0");
      for (CaseRunner.Result result : results) {
        write(result, xml);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    } catch (XMLStreamException e) {
      throw new UserError("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static void write(CaseRunner.Result result, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", Words.printable(result.file()));
    xml.writeAttribute("name", Words.printable(result.name()));
    xml.writeAttribute("time", Double.toString(result.took().toMillis() / 1000.0));
    if (!result.failures().isEmpty()) {
      xml.writeStartElement("failure");
      xml.writeAttribute("message", Words.printable(result.failures().get(0)));
      xml.writeCharacters(
          result.failures().stream().map(Words::printable).collect(Collectors.joining("\n")));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }
}
