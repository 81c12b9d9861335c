package writer

import (
	"cmp"

	"github.com/djot2pandoc/djot2pandoc/internal/metavalue"
)

type navigationWords struct{ contents, headings, search, nothing, skip string }

// navigationWordsFor returns English for a language that it does not know.
func navigationWordsFor(lang string) navigationWords {
	return cmp.Or(map[string]navigationWords{
		"cs":      {"Obsah", "Na této stránce", "Hledat", "Nic nenalezeno", "Přejít na text"},
		"da":      {"Indhold", "På denne side", "Søg", "Ingen resultater", "Gå til teksten"},
		"de":      {"Inhalt", "Auf dieser Seite", "Suchen", "Keine Treffer", "Zum Text springen"},
		"es":      {"Índice", "En esta página", "Buscar", "Sin resultados", "Saltar al texto"},
		"fr":      {"Sommaire", "Sur cette page", "Rechercher", "Aucun résultat", "Aller au texte"},
		"it":      {"Indice", "In questa pagina", "Cerca", "Nessun risultato", "Vai al testo"},
		"ja":      {"目次", "このページの内容", "検索", "見つかりません", "本文へ移動"},
		"ko":      {"목차", "이 페이지의 내용", "검색", "결과 없음", "본문으로 건너뛰기"},
		"nb":      {"Innhold", "På denne siden", "Søk", "Ingen treff", "Gå til teksten"},
		"no":      {"Innhold", "På denne siden", "Søk", "Ingen treff", "Gå til teksten"},
		"nl":      {"Inhoud", "Op deze pagina", "Zoeken", "Geen resultaten", "Naar de tekst"},
		"pl":      {"Spis treści", "Na tej stronie", "Szukaj", "Brak wyników", "Przejdź do treści"},
		"pt":      {"Sumário", "Nesta página", "Pesquisar", "Sem resultados", "Ir para o texto"},
		"ru":      {"Содержание", "На этой странице", "Поиск", "Ничего не найдено", "Перейти к тексту"},
		"sv":      {"Innehåll", "På den här sidan", "Sök", "Inga träffar", "Gå till texten"},
		"tr":      {"İçindekiler", "Bu sayfada", "Ara", "Sonuç yok", "Metne geç"},
		"uk":      {"Зміст", "На цій сторінці", "Пошук", "Нічого не знайдено", "Перейти до тексту"},
		"zh":      {"目录", "本页内容", "搜索", "没有结果", "跳到正文"},
		"zh-hant": {"目錄", "本頁內容", "搜尋", "沒有結果", "跳至正文"},
	}[metavalue.Language(lang)], navigationWords{"Contents", "On this page", "Search", "No results", "Skip to the text"})
}
