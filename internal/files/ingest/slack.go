package ingest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"thence/document"
)

var (
	slackMessage = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\W*\[\s*\{(?s:.*)(?:"ts"\s*:\s*"\d{9,10}\.\d{6}"|"client_msg_id"\s*:)`)
	})
	// slackLink is a mention, a channel or an address, perhaps with a label: <@U024>, <#C01|ops>.
	slackLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<([^<>|]+)(?:\|([^<>]*))?>`) })
)

func isSlack(head []byte) bool { return slackMessage().Match(head) }

// readSlack reads one day of a channel, as Slack exports it, into a log with an entry for each message.
func readSlack(data []byte) (doc Document, err error) {
	var messages []struct {
		Subtype, User, Username, Text, TS string
		Profile                           struct {
			RealName string `json:"real_name"`
			Name     string
		} `json:"user_profile"`
		Bot         struct{ Name string } `json:"bot_profile"`
		Attachments []struct{ Fallback string }
		Files       []struct{ Name string }
	}
	if err := json.Unmarshal([]byte(doc.decode(bytes.TrimPrefix(data, []byte(byteOrderMark)), "")), &messages); err != nil {
		return doc, fmt.Errorf("not a list of Slack messages: %w", jsonError(err))
	}
	names := map[string]string{}
	for _, m := range messages {
		names[m.User] = cmp.Or(names[m.User], m.Profile.RealName, m.Profile.Name)
	}
	var text strings.Builder
	for i, m := range messages {
		seconds, err := strconv.ParseFloat(m.TS, 64)
		if isPlausible := seconds > 0 && seconds < 1e10; err != nil || !isPlausible {
			return doc, fmt.Errorf(`message %d has no time in "ts"`, i+1)
		}
		said := m.Text
		if said == "" && len(m.Attachments) > 0 {
			said = m.Attachments[0].Fallback
		} else if said == "" && len(m.Files) > 0 {
			said = m.Files[0].Name
		}
		said = slackLink().ReplaceAllStringFunc(said, func(link string) string {
			parts := slackLink().FindStringSubmatch(link)
			return cmp.Or(parts[2], names[strings.TrimPrefix(parts[1], "@")], strings.Replace(parts[1], "!", "@", 1))
		})
		if said = strings.TrimSpace(tidy(html.UnescapeString(said))); said == "" {
			continue
		}
		at := time.Unix(int64(seconds), 0).UTC()
		b := document.Block{Kind: document.Entry, Date: at.Format(time.RFC3339), Speaker: cmp.Or(m.Username, names[m.User], m.Bot.Name, m.User)}
		b.Speaker = strings.Join(strings.Fields(tidy(b.Speaker)), " ")
		if strings.HasPrefix(m.Subtype, "channel_") { // Someone has joined or left.
			b.Kind = document.Furniture
		}
		b.Start = text.Len()
		text.WriteString("[" + at.Format(time.DateTime) + " UTC] " + strings.TrimPrefix(b.Speaker+": ", ": ") + said + "\n")
		b.End = text.Len() - 1
		doc.Blocks = append(doc.Blocks, b)
	}
	doc.Text = text.String()
	return doc, nil
}
