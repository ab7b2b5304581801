<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.netverdict</groupId>
    <artifactId>netverdict-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>netverdict-ml-adapters</artifactId>
  <description>The analyses and their Weka models</description>

  <dependencies>
    <dependency>
      <groupId>org.netverdict</groupId>
      <artifactId>netverdict-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>nz.ac.waikato.cms.weka</groupId>
      <artifactId>weka-stable</artifactId>
      <version>3.8.7</version>
      <exclusions>
        <!-- Native linear algebra and the look of Weka's own windows: neither is used. -->
        <exclusion>
          <groupId>com.github.fommil.netlib</groupId>
          <artifactId>all</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.formdev</groupId>
          <artifactId>flatlaf</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>nz.ac.waikato.cms.weka</groupId>
      <artifactId>discriminantAnalysis</artifactId>
      <version>1.0.3</version>
      <exclusions>
        <exclusion>
          <groupId>nz.ac.waikato.cms.weka</groupId>
          <artifactId>weka-dev</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.github.fommil.netlib</groupId>
      <artifactId>core</artifactId>
      <version>1.1</version>
    </dependency>
  </dependencies>
</project>
