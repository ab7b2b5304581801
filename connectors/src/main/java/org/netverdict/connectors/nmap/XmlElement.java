package org.netverdict.connectors.nmap;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.StringReader;
import java.util.Objects;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Literals;

/** The element that the parser stands at, within one piece of a scan's XML. */
final class XmlElement {
  private static final int DEEPEST = 200;
  private static final XMLInputFactory XML = factory();

  private final XMLStreamReader reader;

  private XmlElement(XMLStreamReader reader) {
    this.reader = reader;
  }

  /** Shows every element of the piece to the visitor, or throws {@link BadRecord}. */
  static void visit(String xml, Consumer<XmlElement> visitor) {
    try {
      XMLStreamReader reader = XML.createXMLStreamReader(new StringReader(xml));
      XmlElement element = new XmlElement(reader);
      while (reader.hasNext()) {
        reader.next();
        if (reader.isStartElement()) {
          visitor.accept(element);
        }
      }
      reader.close();
    } catch (XMLStreamException e) {
      throw new BadRecord(
          "damaged XML: " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }

  String name() {
    return reader.getLocalName();
  }

  /** Returns an attribute, or empty text. */
  String text(String attribute) {
    return Objects.requireNonNullElse(reader.getAttributeValue(null, attribute), "");
  }

  /** Returns a whole number, or -1 if the attribute is missing or, as Nmap may write, is -1. */
  long number(String attribute) {
    String text = text(attribute);
    return text.equals("-1") ? -1 : Literals.count(text, attribute);
  }

  int count(String attribute) {
    return (int) Math.min(number(attribute), Integer.MAX_VALUE);
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty("com.ctc.wstx.lazyParsing", false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, DEEPEST);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, NmapXml.LONGEST_HOST);
    return factory;
  }
}
