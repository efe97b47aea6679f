<?xml version="1.0" encoding="UTF-8"?>
<OfficeApp xmlns="http://schemas.microsoft.com/office/appforoffice/1.1"
           xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
           xmlns:bt="http://schemas.microsoft.com/office/officeappbasictypes/1.0"
           xsi:type="TaskPaneApp">
  <Id>6f0c2b7e-53d1-4a8e-9b64-1c7d9e25a3f8</Id>
  <Version>1.0.0.0</Version>
  <ProviderName>Smart Format</ProviderName>
  <DefaultLocale>en-US</DefaultLocale>
  <DisplayName DefaultValue="Smart Format"/>
  <Description DefaultValue="Colour a cell or two and get the rule. Select empty cells and get them filled. No cell leaves your computer."/>
  <IconUrl DefaultValue="https://localhost:3000/icons/learnAndApply-32.png"/>
  <HighResolutionIconUrl DefaultValue="https://localhost:3000/icons/learnAndApply-64.png"/>
  <SupportUrl DefaultValue="https://localhost:3000/help.html"/>
  <Hosts>
    <Host Name="Workbook"/>
  </Hosts>
  <Requirements>
    <Sets>
      <Set Name="ExcelApi" MinVersion="1.9"/>
      <Set Name="SharedRuntime" MinVersion="1.1"/>
    </Sets>
  </Requirements>
  <DefaultSettings>
    <SourceLocation DefaultValue="https://localhost:3000/taskpane.html"/>
  </DefaultSettings>
  <Permissions>ReadWriteDocument</Permissions>
  <VersionOverrides xmlns="http://schemas.microsoft.com/office/taskpaneappversionoverrides" xsi:type="VersionOverridesV1_0">
    <Hosts>
      <Host xsi:type="Workbook">
        <Runtimes>
          <Runtime resid="pane" lifetime="long"/>
        </Runtimes>
        <DesktopFormFactor>
          <FunctionFile resid="pane"/>
          <ExtensionPoint xsi:type="PrimaryCommandSurface">
            <CustomTab id="SmartFormat">
              <Group id="Rules">
                <Label resid="Rules.label"/>
                <Icon>
                  <bt:Image size="16" resid="learnAndApply.16"/>
                  <bt:Image size="32" resid="learnAndApply.32"/>
                  <bt:Image size="80" resid="learnAndApply.80"/>
                </Icon>
                <Control xsi:type="Button" id="learnAndApply">
                  <Label resid="learnAndApply.label"/>
                  <Supertip><Title resid="learnAndApply.label"/><Description resid="learnAndApply.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="learnAndApply.16"/>
                    <bt:Image size="32" resid="learnAndApply.32"/>
                    <bt:Image size="80" resid="learnAndApply.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>learnAndApply</FunctionName></Action>
                </Control>
                <Control xsi:type="Button" id="detectFormatting">
                  <Label resid="detectFormatting.label"/>
                  <Supertip><Title resid="detectFormatting.label"/><Description resid="detectFormatting.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="detectFormatting.16"/>
                    <bt:Image size="32" resid="detectFormatting.32"/>
                    <bt:Image size="80" resid="detectFormatting.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>detectFormatting</FunctionName></Action>
                </Control>
                <Control xsi:type="Button" id="notThisCell">
                  <Label resid="notThisCell.label"/>
                  <Supertip><Title resid="notThisCell.label"/><Description resid="notThisCell.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="notThisCell.16"/>
                    <bt:Image size="32" resid="notThisCell.32"/>
                    <bt:Image size="80" resid="notThisCell.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>notThisCell</FunctionName></Action>
                </Control>
              </Group>
              <Group id="Tidy">
                <Label resid="Tidy.label"/>
                <Icon>
                  <bt:Image size="16" resid="autoFormat.16"/>
                  <bt:Image size="32" resid="autoFormat.32"/>
                  <bt:Image size="80" resid="autoFormat.80"/>
                </Icon>
                <Control xsi:type="Button" id="autoFormat">
                  <Label resid="autoFormat.label"/>
                  <Supertip><Title resid="autoFormat.label"/><Description resid="autoFormat.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="autoFormat.16"/>
                    <bt:Image size="32" resid="autoFormat.32"/>
                    <bt:Image size="80" resid="autoFormat.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>autoFormat</FunctionName></Action>
                </Control>
                <Control xsi:type="Button" id="simplifyRule">
                  <Label resid="simplifyRule.label"/>
                  <Supertip><Title resid="simplifyRule.label"/><Description resid="simplifyRule.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="simplifyRule.16"/>
                    <bt:Image size="32" resid="simplifyRule.32"/>
                    <bt:Image size="80" resid="simplifyRule.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>simplifyRule</FunctionName></Action>
                </Control>
                <Control xsi:type="Button" id="clearFormatting">
                  <Label resid="clearFormatting.label"/>
                  <Supertip><Title resid="clearFormatting.label"/><Description resid="clearFormatting.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="clearFormatting.16"/>
                    <bt:Image size="32" resid="clearFormatting.32"/>
                    <bt:Image size="80" resid="clearFormatting.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>clearFormatting</FunctionName></Action>
                </Control>
              </Group>
              <Group id="Data">
                <Label resid="Data.label"/>
                <Icon>
                  <bt:Image size="16" resid="completeCells.16"/>
                  <bt:Image size="32" resid="completeCells.32"/>
                  <bt:Image size="80" resid="completeCells.80"/>
                </Icon>
                <Control xsi:type="Button" id="completeCells">
                  <Label resid="completeCells.label"/>
                  <Supertip><Title resid="completeCells.label"/><Description resid="completeCells.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="completeCells.16"/>
                    <bt:Image size="32" resid="completeCells.32"/>
                    <bt:Image size="80" resid="completeCells.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>completeCells</FunctionName></Action>
                </Control>
                <Control xsi:type="Button" id="findFormulas">
                  <Label resid="findFormulas.label"/>
                  <Supertip><Title resid="findFormulas.label"/><Description resid="findFormulas.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="findFormulas.16"/>
                    <bt:Image size="32" resid="findFormulas.32"/>
                    <bt:Image size="80" resid="findFormulas.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>findFormulas</FunctionName></Action>
                </Control>
              </Group>
              <Group id="Options">
                <Label resid="Options.label"/>
                <Icon>
                  <bt:Image size="16" resid="showSuggestion.16"/>
                  <bt:Image size="32" resid="showSuggestion.32"/>
                  <bt:Image size="80" resid="showSuggestion.80"/>
                </Icon>
                <Control xsi:type="Button" id="showSuggestion">
                  <Label resid="showSuggestion.label"/>
                  <Supertip><Title resid="showSuggestion.label"/><Description resid="showSuggestion.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="showSuggestion.16"/>
                    <bt:Image size="32" resid="showSuggestion.32"/>
                    <bt:Image size="80" resid="showSuggestion.80"/>
                  </Icon>
                  <Action xsi:type="ShowTaskpane"><SourceLocation resid="pane"/></Action>
                  <Enabled>false</Enabled>
                </Control>
                <Control xsi:type="Button" id="settings">
                  <Label resid="settings.label"/>
                  <Supertip><Title resid="settings.label"/><Description resid="settings.tip"/></Supertip>
                  <Icon>
                    <bt:Image size="16" resid="settings.16"/>
                    <bt:Image size="32" resid="settings.32"/>
                    <bt:Image size="80" resid="settings.80"/>
                  </Icon>
                  <Action xsi:type="ExecuteFunction"><FunctionName>settings</FunctionName></Action>
                </Control>
              </Group>
              <Label resid="tab.label"/>
            </CustomTab>
          </ExtensionPoint>
          <ExtensionPoint xsi:type="ContextMenu">
            <OfficeMenu id="ContextMenuCell">
              <Control xsi:type="Button" id="notThisCell.menu">
                <Label resid="notThisCell.label"/>
                <Supertip><Title resid="notThisCell.label"/><Description resid="notThisCell.tip"/></Supertip>
                <Icon>
                  <bt:Image size="16" resid="notThisCell.16"/>
                  <bt:Image size="32" resid="notThisCell.32"/>
                  <bt:Image size="80" resid="notThisCell.80"/>
                </Icon>
                <Action xsi:type="ExecuteFunction"><FunctionName>notThisCell</FunctionName></Action>
              </Control>
            </OfficeMenu>
          </ExtensionPoint>
        </DesktopFormFactor>
      </Host>
    </Hosts>
    <Resources>
      <bt:Images>
        <bt:Image id="learnAndApply.16" DefaultValue="https://localhost:3000/icons/learnAndApply-16.png"/>
        <bt:Image id="learnAndApply.32" DefaultValue="https://localhost:3000/icons/learnAndApply-32.png"/>
        <bt:Image id="learnAndApply.80" DefaultValue="https://localhost:3000/icons/learnAndApply-80.png"/>
        <bt:Image id="detectFormatting.16" DefaultValue="https://localhost:3000/icons/detectFormatting-16.png"/>
        <bt:Image id="detectFormatting.32" DefaultValue="https://localhost:3000/icons/detectFormatting-32.png"/>
        <bt:Image id="detectFormatting.80" DefaultValue="https://localhost:3000/icons/detectFormatting-80.png"/>
        <bt:Image id="notThisCell.16" DefaultValue="https://localhost:3000/icons/notThisCell-16.png"/>
        <bt:Image id="notThisCell.32" DefaultValue="https://localhost:3000/icons/notThisCell-32.png"/>
        <bt:Image id="notThisCell.80" DefaultValue="https://localhost:3000/icons/notThisCell-80.png"/>
        <bt:Image id="autoFormat.16" DefaultValue="https://localhost:3000/icons/autoFormat-16.png"/>
        <bt:Image id="autoFormat.32" DefaultValue="https://localhost:3000/icons/autoFormat-32.png"/>
        <bt:Image id="autoFormat.80" DefaultValue="https://localhost:3000/icons/autoFormat-80.png"/>
        <bt:Image id="simplifyRule.16" DefaultValue="https://localhost:3000/icons/simplifyRule-16.png"/>
        <bt:Image id="simplifyRule.32" DefaultValue="https://localhost:3000/icons/simplifyRule-32.png"/>
        <bt:Image id="simplifyRule.80" DefaultValue="https://localhost:3000/icons/simplifyRule-80.png"/>
        <bt:Image id="clearFormatting.16" DefaultValue="https://localhost:3000/icons/clearFormatting-16.png"/>
        <bt:Image id="clearFormatting.32" DefaultValue="https://localhost:3000/icons/clearFormatting-32.png"/>
        <bt:Image id="clearFormatting.80" DefaultValue="https://localhost:3000/icons/clearFormatting-80.png"/>
        <bt:Image id="completeCells.16" DefaultValue="https://localhost:3000/icons/completeCells-16.png"/>
        <bt:Image id="completeCells.32" DefaultValue="https://localhost:3000/icons/completeCells-32.png"/>
        <bt:Image id="completeCells.80" DefaultValue="https://localhost:3000/icons/completeCells-80.png"/>
        <bt:Image id="findFormulas.16" DefaultValue="https://localhost:3000/icons/findFormulas-16.png"/>
        <bt:Image id="findFormulas.32" DefaultValue="https://localhost:3000/icons/findFormulas-32.png"/>
        <bt:Image id="findFormulas.80" DefaultValue="https://localhost:3000/icons/findFormulas-80.png"/>
        <bt:Image id="showSuggestion.16" DefaultValue="https://localhost:3000/icons/showSuggestion-16.png"/>
        <bt:Image id="showSuggestion.32" DefaultValue="https://localhost:3000/icons/showSuggestion-32.png"/>
        <bt:Image id="showSuggestion.80" DefaultValue="https://localhost:3000/icons/showSuggestion-80.png"/>
        <bt:Image id="settings.16" DefaultValue="https://localhost:3000/icons/settings-16.png"/>
        <bt:Image id="settings.32" DefaultValue="https://localhost:3000/icons/settings-32.png"/>
        <bt:Image id="settings.80" DefaultValue="https://localhost:3000/icons/settings-80.png"/>
      </bt:Images>
      <bt:Urls>
        <bt:Url id="pane" DefaultValue="https://localhost:3000/taskpane.html"/>
      </bt:Urls>
      <bt:ShortStrings>
        <bt:String id="tab.label" DefaultValue="Smart Format"/>
        <bt:String id="Rules.label" DefaultValue="Rules"/>
        <bt:String id="Tidy.label" DefaultValue="Tidy"/>
        <bt:String id="Data.label" DefaultValue="Data"/>
        <bt:String id="Options.label" DefaultValue="Options"/>
        <bt:String id="learnAndApply.label" DefaultValue="Learn and Apply"/>
        <bt:String id="detectFormatting.label" DefaultValue="Detect Formatting"/>
        <bt:String id="notThisCell.label" DefaultValue="Not This Cell"/>
        <bt:String id="autoFormat.label" DefaultValue="AutoFormat"/>
        <bt:String id="simplifyRule.label" DefaultValue="Simplify Rule"/>
        <bt:String id="clearFormatting.label" DefaultValue="Clear Formatting"/>
        <bt:String id="completeCells.label" DefaultValue="Complete Cells"/>
        <bt:String id="findFormulas.label" DefaultValue="Find Formulas"/>
        <bt:String id="showSuggestion.label" DefaultValue="Suggestion"/>
        <bt:String id="settings.label" DefaultValue="Settings"/>
      </bt:ShortStrings>
      <bt:LongStrings>
        <bt:String id="learnAndApply.tip" DefaultValue="Colour a cell or two, then click here to colour the rest by a rule. Ctrl+Shift+0 or Ctrl+Shift+Alt+L."/>
        <bt:String id="detectFormatting.tip" DefaultValue="See the three rules that best fit the cells you coloured, and choose one."/>
        <bt:String id="notThisCell.tip" DefaultValue="Say that the selected cell should stay plain, and get a better rule."/>
        <bt:String id="autoFormat.tip" DefaultValue="Find columns that were coloured by hand, and replace the paint with rules."/>
        <bt:String id="simplifyRule.tip" DefaultValue="Shorten, merge and repair the rules on the selected cells."/>
        <bt:String id="clearFormatting.tip" DefaultValue="Remove Smart Format's rules from the selected cells. Anything else goes only if you say so."/>
        <bt:String id="completeCells.tip" DefaultValue="Select empty cells to see what probably belongs in them, and why."/>
        <bt:String id="findFormulas.tip" DefaultValue="Find the formulas behind this sheet's values, and the cells that break them."/>
        <bt:String id="showSuggestion.tip" DefaultValue="Lights up when Smart Format has something to show you."/>
        <bt:String id="settings.tip" DefaultValue="Choose when Smart Format makes suggestions and when it starts."/>
      </bt:LongStrings>
    </Resources>
  </VersionOverrides>
  <ExtendedOverrides Url="https://localhost:3000/shortcuts.json"/>
</OfficeApp>
